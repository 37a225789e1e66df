// The few places where V8's defaults, which suit a web page, cost us a measured target.

const START_UP_MS = 300;
const V8_VERSION = parseInt(process.versions.v8);
/** Flags come and go, and V8 complains of one that it does not know. */
const IS_V8_11 = V8_VERSION === 11;

const setFlags = (flags: string): void => process.getBuiltinModule('node:v8').setFlagsFromString(flags);

const inlineLess = (): void => setFlags('--max-inlined-bytecode-size-cumulative=150');

let hasBudget = false;

/** How much a function runs before it is optimised. */
function setBudget(budget: number): void {
  hasBudget = true;
  if (IS_V8_11) setFlags(`--interrupt-budget=${budget}`);
}

/** A server runs much code a few times for each call, so it would stay slow for thousands of them. */
export function optimiseSooner(): void {
  setBudget(1000);
  inlineLess();
}

/** For the gateway, whose calls run less code, and whose start-up has no time for it. */
export function optimiseSoonerOnceStarted(): void {
  setTimeout(setBudget, START_UP_MS, 8000).unref();
}

function boundMemory(): void {
  // From Node 24 on, each thread's space for new objects would grow to over 100 MB.
  if (V8_VERSION >= 13) keepYoungSpaceSmall();
  collectSooner(IS_V8_11 ? 100 : 50);
}

/** In all but a very long build, much inlining and the dearer passes cost the optimiser more than they win. */
export function tuneForBuild(isLong: boolean): void {
  if (hasBudget) return;
  setBudget(isLong ? 400_000 : 200_000);
  if (isLong) return boundMemory();
  inlineLess();
  if (IS_V8_11)
    setFlags('--no-turbo-load-elimination --no-turbo-inline-array-builtins --no-baseline-batch-compilation');
}

/** For work that runs much code briefly: optimising it would take longer than the work. */
export function withoutOptimiser<T>(work: () => T): T {
  setFlags('--no-opt');
  try {
    return work();
  } finally {
    setFlags('--opt');
  }
}

/** The space for new objects would grow to tens of megabytes, and keep as many again of spent buffers alive. */
export function keepYoungSpaceSmall(): void {
  setFlags('--semi-space-growth-factor=1');
}

/** On a machine with much memory, the heap would grow to several times what is alive before it is next collected. */
export function collectSooner(growthPercent = 35): void {
  setFlags(`--heap-growing-percent=${growthPercent}`);
}
