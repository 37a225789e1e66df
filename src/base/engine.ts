// The few places where V8's defaults, which suit a web page, cost us a measured target.

const START_UP_MS = 300;

const setFlags = (flags: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flags);

/** A server runs much code a few times for each call, so it would stay slow for thousands of them. The flag is V8 11's. */
export function optimiseSooner(): void {
  if (parseInt(process.versions.v8) === 11) setFlags('--interrupt-budget=8000');
}

/** The same, where start-up has no time for it. */
export function optimiseSoonerOnceStarted(): void {
  setTimeout(optimiseSooner, START_UP_MS).unref();
}

/** The optimiser would spend longer on the scanner's many small functions than inlining them all wins back. */
export function inlineLess(): void {
  setFlags('--max-inlined-bytecode-size-cumulative=150');
}

/** The space for new objects would grow to tens of megabytes, and keep as many again of spent buffers alive. */
export function keepYoungSpaceSmall(): void {
  setFlags('--semi-space-growth-factor=1');
}

/** On a machine with much memory, the heap would grow to several times what is alive before it is next collected. */
export function collectSooner(): void {
  setFlags('--heap-growing-percent=20');
}
