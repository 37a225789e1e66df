import { anyOf } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

const LIBRARY = anyOf(
  '',
  /node:|node_modules|\(<anonymous>\)|(?:site|dist)-packages|\/lib\/(?:python|ruby)|<frozen |\/gems\/|\/vendor\//,
  /\/rustc\/|\/\.cargo\/|\d: +(?:0x\w+ - )?<?(?:std|core|alloc|__rust\w*)::|\/usr\/(?:lib|local)\/go|\/pkg\/mod\//,
  /\bat (?:\w+\/\/)?(?:java\.base[/@]|(?:javax?|jdk|sun|kotlin|scala|junit|System|Microsoft|Xunit|NUnit)\.)/,
  /\bat (?:\w+\/\/)?org\.(?:junit|gradle|springframework|testng|codehaus|apache\.(?:maven|catalina|tomcat|coyote))\./,
);
const PYTHON_FRAME = /^\s*File "/;
const RUST_FRAME = /^ {1,3}\d+: +(?:0x\w+ - |<?\w+::|_)/;
const GO_PLACE = /^\t\S+\.(?:go|s):\d+(?: \+0x.*)?$/;
const GOROUTINE = /^goroutine \d+ .*:$/;
/** Of a long trace, this many of the project's frames stay at the end that threw, and at the other. */
const [INNER_FRAMES, OUTER_FRAMES] = [12, 3];

/** A call, with the lines below it that give its source or its place. */
type Frame = Line[];

function* tracesIn(lines: readonly Line[]): Generator<{ frames: Frame[]; above?: Line }> {
  for (let at = 0; at < lines.length; at++) {
    const above = lines[at - 1];
    const frames: Frame[] = [];
    while (lines[at]?.fate === 'open') {
      const { text, kind } = lines[at];
      const hasDetail = PYTHON_FRAME.test(text) || RUST_FRAME.test(text) || GO_PLACE.test(lines[at + 1]?.text ?? '');
      if (kind !== 'frame' && !hasDetail) break;
      const frame = [lines[at++]];
      const isDetail = (line: Line) => line.fate === 'open' && indentOf(line.text) > indentOf(text);
      while (hasDetail && lines[at] && isDetail(lines[at]) && !RUST_FRAME.test(lines[at].text)) frame.push(lines[at++]);
      for (const line of frame) line.kind = 'frame';
      frames.push(frame);
    }
    if (frames.length > 0) yield { frames, above };
  }
}

/** A frame without its number, addresses and arguments. */
function callSiteOf(frame: Frame): string {
  return frame.map(({ text }) => text.replace(/^\s*#\d+ +|0x[\da-f]+(?: in )?|=[^\s,)]+/g, '')).join();
}

function framesWorthShowing(frames: readonly Frame[]): Frame[] {
  const innermostFirst = PYTHON_FRAME.test(frames[0][0].text) ? frames.toReversed() : frames;
  const seen = new Set<string>();
  const own = innermostFirst.filter((frame, depth) => {
    const site = callSiteOf(frame);
    const isNew = !seen.has(site);
    seen.add(site);
    return depth === 0 || (isNew && !LIBRARY.test(frame.map(({ text }) => text).join()));
  });
  const isAtAnEnd = (depth: number) => depth < INNER_FRAMES || depth >= own.length - OUTER_FRAMES;
  return own.filter((frame, depth) => isAtAnEnd(depth) || /test|spec/i.test(frame[0].text));
}

/** Keeps the frame that threw and the frames of the project's own code; folds libraries' frames and recursion. */
export function foldTraces(lines: readonly Line[]): void {
  const goroutines = new Set<string>();
  for (const { frames, above } of tracesIn(lines)) {
    for (const line of frames.flat()) line.fate = 'folded';
    if (above && GOROUTINE.test(above.text)) {
      const stack = frames.map((frame) => callSiteOf(frame.slice(1))).join();
      above.fate = goroutines.has(stack) ? 'folded' : 'kept';
      goroutines.add(stack);
      if (above.fate === 'folded') continue;
    }
    for (const line of framesWorthShowing(frames).flat()) line.fate = 'kept';
  }
}
