// JSON that keeps numbers which a double cannot hold, such as the 64-bit ids of servers written in Go or Python.
// Such a number passes through the built-in parser, and through other people's code, as a marked string.

/** Spelled out, since the engine then skips ahead, which it does not with `{15}`. */
const MAY_HOLD_LONG_NUMBER = new RegExp(`[\\s:,[-]\\d${'[\\d.]'.repeat(15)}`);
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;
/** A double holds any fifteen digits. */
const SHORTEST_LONG_NUMBER = 16;
/** No peer can guess it. */
const MARK = `number${Math.random().toString(36).slice(2)}:`;
const MARKED = new RegExp(`"${MARK}([\\d.eE+-]+)"`, 'g');

let marksWritten: number | undefined;

/** `toJson` writes its digits; to any other code that writes JSON it is the nearest double. */
export class LongNumber {
  readonly #digits: string;

  constructor(digits: string) {
    this.#digits = digits;
  }

  toString(): string {
    return this.#digits;
  }

  toJSON(): string | number {
    if (marksWritten === undefined) return Number(this.#digits);
    marksWritten++;
    return MARK + this.#digits;
  }
}

/** JSON text, or some lines of it, with a marked string for each number that parsing would change. */
export function markLongNumbers(text: string): string {
  if (!MAY_HOLD_LONG_NUMBER.test(` ${text.slice(0, SHORTEST_LONG_NUMBER)}`) && !MAY_HOLD_LONG_NUMBER.test(text))
    return text;
  const isLong = (token: string) =>
    token.length >= SHORTEST_LONG_NUMBER && NUMBER.test(token) && String(Number(token)) !== token;
  return text.replace(STRING_OR_NUMBER, (token) => (isLong(token) ? `"${MARK}${token}"` : token));
}

export const unmarkLongNumbers = (text: string): string => text.replace(MARKED, '$1');

/** The value of a JSON text, or undefined when it is none. `read` gives what stands for a long number. */
export function parseJson(text: string, read = (digits: string): unknown => new LongNumber(digits)): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
    const marked = markLongNumbers(text);
    if (marked.length === text.length) return value;
    return JSON.parse(marked, (_key, each) =>
      typeof each === 'string' && each.startsWith(MARK) ? read(each.slice(MARK.length)) : each,
    );
  } catch {
    return value;
  }
}

export function toJson(value: unknown, indent?: number): string {
  marksWritten = 0;
  try {
    const text = JSON.stringify(value, null, indent);
    return marksWritten === 0 ? text : unmarkLongNumbers(text);
  } finally {
    marksWritten = undefined;
  }
}
