// The two halves of a template, each as long as the file and blank where the other has something.
import { internText, NameField, names, SOFT } from './names.ts';
import { kind, lexed, name, source, start } from './tokens.ts';

const [NEWLINE, RETURN, SPACE, SEMICOLON] = Buffer.from('\n\r ;');
const BRACKET_OR_STRING = /[()[\]{}]|"(?:\\.|[^"\\\n]){0,2000}"|(?<!\w)'(?:\\.|[^'\\\n]){0,2000}'/g;

function blank(bytes: Buffer, from: number, to: number): void {
  for (let at = from; at < to && at < bytes.length; at++) if (bytes[at] !== NEWLINE) bytes[at] = SPACE;
}

export class CodeCopy {
  /** The file, one character for each byte. */
  readonly whole: string;
  readonly code: Buffer;
  readonly #bytes: Buffer;
  readonly #rest: Buffer;
  readonly #spellings = new Map<number, string>();

  constructor(bytes: Uint8Array) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    this.whole = this.#bytes.toString('latin1');
    this.#rest = Buffer.from(bytes);
    blank((this.code = Buffer.from(bytes)), 0, bytes.length);
  }

  /** What is neither code nor a comment. */
  get text(): string {
    return this.#rest.toString('latin1');
  }

  keep(from: number, to: number): this {
    if (to > from) this.#bytes.copy(this.code, from, from, to);
    return this.dropText(from, to);
  }

  dropText(from: number, to: number): this {
    blank(this.#rest, from, to);
    return this;
  }

  dropCode(from: number, to: number): void {
    blank(this.code, from, to);
  }

  parenthesize(open: number, close: number): this {
    this.code.write('(', open);
    this.code.write(')', close);
    return this;
  }

  /** Puts a semicolon at the first place from here on that is no line break. */
  endStatement(from: number): void {
    let at = from;
    while (this.#bytes[at] === NEWLINE || this.#bytes[at] === RETURN) at++;
    if (at < this.code.length) this.code[at] = SEMICOLON;
  }

  /** Puts a name that the text has no room for in the place of one byte. */
  spell(at: number, text: string): void {
    this.code.write('_', at);
    this.#spellings.set(at, text);
  }

  /** The offset after the partner of the bracket at `open`, or the end of the file. */
  pastBracket(open: number): number {
    BRACKET_OR_STRING.lastIndex = open;
    for (let depth = 0, match; (match = BRACKET_OR_STRING.exec(this.whole)) !== null;) {
      if ('([{'.includes(match[0])) depth++;
      else if (match[0].length === 1 && --depth === 0) return match.index + 1;
    }
    return this.whole.length;
  }

  /** Call it when the code has been lexed. */
  nameSpelledTokens(): void {
    for (let token = 1; this.#spellings.size > 0 && token <= lexed.last; token++) {
      const text = this.#spellings.get(start[token]);
      if (text === undefined) continue;
      name[token] = internText(text);
      kind[token] = names[name[token] * NameField.Count + NameField.Tok] & ~SOFT;
    }
  }

  /** Fills the blanks of the loaded source, once the code has been read, so that the text's names can be too. */
  restoreText(): void {
    const bytes = this.#bytes;
    for (let at = 0; at < bytes.length; at++) if (source[at] === SPACE) source[at] = bytes[at];
  }
}
