import { anyOf } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

const LIBRARY = anyOf(
  '',
  /node:|node_modules|(?:site|dist)-packages|\/lib\/(?:python|ruby)|<frozen |\/gems\/|\/vendor\/|\/rustc\/|\(<anonymous>\)/,
  /\bat (?:\w+\/\/)?(?:java\.base[/@]|(?:javax?|jdk|sun|kotlin|scala|junit|System|Microsoft|Xunit|NUnit)\.)/,
  /\bat (?:\w+\/\/)?org\.(?:junit|gradle|springframework|testng|codehaus|apache\.(?:maven|catalina|tomcat|coyote))\./,
);
const PYTHON_FRAME = /^\s*File "/;
/** Of a long trace, this many of the project's frames stay at the end that threw, and at the other. */
const [INNER_FRAMES, OUTER_FRAMES] = [12, 3];

/** The runs of stack frames. A frame of Python's takes the lines of source below it along. */
function* tracesIn(lines: readonly Line[]): Generator<Line[][]> {
  let trace: Line[][] = [];
  for (const line of lines) {
    const last = trace.at(-1)?.[0].text ?? '';
    if (line.kind === 'frame' && line.fate === 'open') trace.push([line]);
    else if (line.fate === 'open' && PYTHON_FRAME.test(last) && indentOf(line.text) > indentOf(last)) {
      trace.at(-1)!.push(line);
    } else if (trace.length > 0) {
      yield trace;
      trace = [];
    }
  }
  if (trace.length > 0) yield trace;
}

/** A frame without its number, address and arguments. */
const callSiteOf = ([{ text }]: Line[]) => text.replace(/^\s*#\d+ +|0x[\da-f]+(?: in )?|=[^\s,)]+/g, '');

/** Keeps the frame that threw and the frames of the project's own code; folds libraries' frames and recursion. */
export function foldTraces(lines: readonly Line[]): void {
  for (const trace of tracesIn(lines)) {
    const innermostFirst = PYTHON_FRAME.test(trace[0][0].text) ? trace.toReversed() : trace;
    const seen = new Set<string>();
    const own = innermostFirst.filter((frame, depth) => {
      const site = callSiteOf(frame);
      const isNew = !seen.has(site);
      seen.add(site);
      return depth === 0 || (isNew && !LIBRARY.test(site));
    });
    for (const line of trace.flat()) line.fate = 'folded';
    own.forEach((frame, depth) => {
      const isMiddle = depth >= INNER_FRAMES && depth < own.length - OUTER_FRAMES;
      if (!isMiddle || /test|spec/i.test(frame[0].text)) for (const line of frame) line.fate = 'kept';
    });
  }
}
