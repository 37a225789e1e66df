// The C# of a Razor page. `@` leads from markup into code, and a tag that starts a statement leads back.
import { stemOf } from '../../paths.ts';
import type { CodeCopy } from './code-copy.ts';

const MAX_DEPTH = 100;
const VOID_TAG = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/i;
const IN_MARKUP = /@|<\/?[A-Za-z][\w.:-]*|>|\n/g;
const IN_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|@"(?:""|[^"])*"?|"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,9}|[^'\n])'|[{}@]|<(?=[A-Za-z!])/g;

const DIRECTIVE = /(model|inject|using|inherits|implements|layout|attribute|typeparam)[ \t]+(?!\()[^\r\n]*/y;
const IGNORED =
  /(?:page|namespace|addTagHelper|removeTagHelper|tagHelperPrefix|rendermode|section|preservewhitespace)\b(?!\.)[^\n{]*/y;
const MEMBERS = /(?:code|functions)\s*\{/y;
const STATEMENT = /(?:if|for|foreach|while|switch|using|lock)\s*(?=\()|(?:try|do)\s*(?=\{)/y;
const CONTINUATION = /\s*(?:else\s+if|else|catch|finally)\s*(?=[({])/y;
const ATTRIBUTE = /[\w:-]+="@?/y;
const NAME = /(?:await\s+)?[A-Za-z_]\w*/y;
const MEMBER = /[?!]?\.[A-Za-z_]\w*/y;
const BLOCK = /\s*\{/y;

class RazorReader {
  readonly #copy: CodeCopy;
  readonly #text: string;
  readonly #path: string;
  #depth = 0;

  constructor(copy: CodeCopy, path: string) {
    this.#copy = copy;
    this.#text = copy.whole;
    this.#path = path;
  }

  #match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#text);
  }

  /** Where a match that starts here ends, or 0. */
  #past(pattern: RegExp, at: number): number {
    return this.#match(pattern, at) ? pattern.lastIndex : 0;
  }

  #pastText(close: string, from: number): number {
    const at = this.#text.indexOf(close, from);
    return at < 0 ? this.#text.length : at + close.length;
  }

  /** Reads markup to the end of the file, of the line, or of the element that starts here. Returns where it ended. */
  readMarkup(from: number, until?: 'line' | 'element'): number {
    let [open, outermost, tag] = [0, '', ''];
    for (let at = from, match; (match = this.#match(IN_MARKUP, at)) !== null;) {
      const [sign] = match;
      at = sign === '@' ? this.#readTransition(match.index) : match.index + sign.length;
      if (sign === '\n' && until === 'line') return at;
      if (sign[0] === '<') outermost ||= sign;
      if (sign[0] === '<') tag = sign;
      if (sign !== '>' || until !== 'element') continue;
      if (tag === outermost && this.#text[at - 2] !== '/' && !VOID_TAG.test(tag.slice(1))) open++;
      else if (tag === outermost.replace('<', '</')) open--;
      if (tag !== '' && open === 0) return at;
      tag = '';
    }
    return this.#text.length;
  }

  /** Reads the code after a brace, and returns the offset after its partner. */
  #readBlock(from: number): number {
    const copy = this.#copy;
    const text = this.#text;
    if (++this.#depth > MAX_DEPTH) return text.length;
    let [kept, at] = [from, from];
    for (let open = 1, match; open > 0 && (match = this.#match(IN_CODE, at)) !== null;) {
      const { 0: sign, index } = match;
      at = index + sign.length;
      if (sign === '{' || sign === '}') open += sign === '{' ? 1 : -1;
      if (sign !== '@' && sign !== '<') continue;
      // After a value, `<` compares or starts type arguments.
      const before = text.slice(kept, index).trimEnd();
      if (sign === '<' && !/(?:^|[{};:]|\/\/.*)$/.test(before.slice(-200))) continue;
      copy.keep(kept, index);
      if (text.startsWith('<!--', index)) at = this.#pastText('-->', index);
      else if (sign === '<' || text[at] === '<') at = this.readMarkup(sign === '<' ? index : at, 'element');
      else at = text[at] === ':' ? this.readMarkup(at, 'line') : this.#readTransition(index);
      kept = at;
    }
    copy.keep(kept, at);
    this.#depth--;
    return at;
  }

  #readStatement(from: number, firstEnd: number): number {
    let [at, headEnd] = [from, firstEnd];
    do {
      const end = this.#text[headEnd] === '(' ? this.#copy.pastBracket(headEnd) : headEnd;
      const body = this.#past(BLOCK, end);
      this.#copy.keep(at, body || end);
      at = body === 0 ? end : this.#readBlock(body);
    } while ((headEnd = this.#past(CONTINUATION, at)) !== 0);
    return at;
  }

  /** `@model T` becomes `Model T;`, and `@inject T name` stays. The row's phrases make variables of both. */
  #readDirective(from: number, { 0: line, 1: word }: RegExpExecArray): number {
    const end = from + line.length;
    this.#copy.keep(word === 'using' || word === 'inject' ? from : from + word.length, end).endStatement(end);
    if (word === 'inherits' && this.#path.endsWith('.razor')) this.#declareClass(from - 1).code.write(':', from + 4);
    if (word === 'model') this.#copy.code.write('Model', from);
    return end;
  }

  /** A component is a class that bears its file's name. Its header takes the place of the directive at `sign`. */
  #declareClass(sign: number): CodeCopy {
    this.#copy.spell(sign + 1, 'class');
    this.#copy.spell(sign + 3, stemOf(this.#path));
    return this.#copy;
  }

  #readMembers(sign: number, body: number): number {
    this.#declareClass(sign).keep(body - 1, body);
    return this.#readBlock(body);
  }

  /** The offset of the quote that ends an attribute, whose code may hold strings in brackets. */
  #attributeEnd(from: number): number {
    let at = from;
    while (at < this.#text.length && this.#text[at] !== '"')
      at = '([{'.includes(this.#text[at]) ? this.#copy.pastBracket(at) : at + 1;
    return at;
  }

  #expressionEnd(from: number): number {
    if (this.#text[from] === '(') return this.#copy.pastBracket(from);
    let at = from;
    for (let next = this.#past(NAME, from); next !== 0;) {
      at = next;
      next = this.#text[at] === '(' || this.#text[at] === '[' ? this.#copy.pastBracket(at) : this.#past(MEMBER, at);
    }
    return at;
  }

  /** Reads what the `@` at `sign` starts, and returns the offset after it. */
  #readTransition(sign: number): number {
    const copy = this.#copy;
    const text = this.#text;
    const at = sign + 1;
    if (text[at] === '@') return at + 1;
    if (text[at] === '*') {
      const end = this.#pastText('*@', at + 1);
      copy.dropText(sign, end);
      return end;
    }
    // An address for mail.
    if (/\w/.test(text[sign - 1] ?? '') && text[at] !== '(') return at;
    // Its variables are seen by the rest of the page, so its braces go.
    if (text[at] === '{') {
      const end = this.#readBlock(at + 1);
      if (text[end - 1] === '}') copy.endStatement(end - 1);
      return end;
    }
    const directive = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(sign - 40, 0), sign)) && this.#match(DIRECTIVE, at);
    if (directive) return this.#readDirective(at, directive);
    let end;
    if ((end = this.#past(MEMBERS, at)) !== 0) return this.#readMembers(sign, end);
    if ((end = this.#past(STATEMENT, at)) !== 0) return this.#readStatement(at, end);
    if ((end = this.#past(IGNORED, at)) !== 0 && (sign === 0 || text[sign - 1] === '\n')) return end;
    const value = this.#past(ATTRIBUTE, at);
    end = value === 0 ? this.#expressionEnd(at) : this.#attributeEnd(value);
    if (end > at)
      copy
        .dropText(sign, value === 0 ? end : end + 1)
        .keep(value || at, end)
        .endStatement(end);
    return end;
  }
}

export function copyRazor(copy: CodeCopy, path: string): void {
  new RazorReader(copy, path).readMarkup(0);
}
