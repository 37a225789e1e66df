// JSON that keeps integers which a double cannot hold, such as the 64-bit ids of servers written in Go or Python.

/** Spelled out, since the engine then skips ahead, which it does not with `{16}`. */
const MAY_HOLD_LONG_INTEGER = new RegExp(`[\\s:,[-]${'\\d'.repeat(16)}`);
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** Stands before the digits while they pass through the built-in parser as a string. No peer can guess it. */
const MARK = `integer${Math.random().toString(36).slice(2)}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');

let marksWritten: number | undefined;

/** `toJson` writes its digits; to any other code that writes JSON it is the nearest double. */
class LongInteger {
  private readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  toJSON(): string | number {
    if (marksWritten === undefined) return Number(this.digits);
    marksWritten++;
    return MARK + this.digits;
  }
}

function parseExactly(text: string): unknown {
  const isLong = (token: string) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  const marked = text.replace(STRING_OR_NUMBER, (token) => (isLong(token) ? `"${MARK}${token}"` : token));
  return JSON.parse(marked, (_key, value) =>
    typeof value === 'string' && value.startsWith(MARK) ? new LongInteger(value.slice(MARK.length)) : value,
  );
}

/** The value of a JSON text, or undefined when it is none. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
    return typeof value === 'number' || MAY_HOLD_LONG_INTEGER.test(text) ? parseExactly(text) : value;
  } catch {
    return value;
  }
}

export function toJson(value: unknown): string {
  marksWritten = 0;
  try {
    const text = JSON.stringify(value);
    return marksWritten === 0 ? text : text.replace(MARKED, '$1');
  } finally {
    marksWritten = undefined;
  }
}
