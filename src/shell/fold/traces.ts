import { indentOf, type Line } from './lines.ts';

const LIBRARY =
  /node:|node_modules|(?:site|dist)-packages|\/lib\/(?:python|ruby)|<frozen |\/gems\/|\/vendor\/|\/rustc\/|\(<anonymous>\)|\bat (?:java\.base\/|(?:javax?|jdk|sun|kotlin|scala|junit|System|Microsoft|Xunit|NUnit)\.|org\.(?:junit|apache|gradle|springframework|testng|codehaus|eclipse)\.)/;
const PYTHON_FRAME = /^\s*File "/;

/** The runs of stack frames. A frame of Python's takes the lines of source below it along. */
function* tracesIn(lines: readonly Line[]): Generator<Line[][]> {
  let trace: Line[][] = [];
  for (const line of lines) {
    const last = trace.at(-1)?.[0].text ?? '';
    if (line.kind === 'frame' && line.fate === 'open') trace.push([line]);
    else if (PYTHON_FRAME.test(last) && indentOf(line.text) > indentOf(last)) trace.at(-1)!.push(line);
    else if (trace.length > 0) {
      yield trace;
      trace = [];
    }
  }
  if (trace.length > 0) yield trace;
}

/** Keeps the frame that threw and each frame of the project's own code; folds libraries' frames and recursion. */
export function foldTraces(lines: readonly Line[]): void {
  for (const trace of tracesIn(lines)) {
    const thrower = PYTHON_FRAME.test(trace[0][0].text) ? trace.at(-1) : trace[0];
    const seen = new Set<string>();
    for (const frame of trace) {
      const text = frame[0].text.replace(/^\s*#\d+ /, '');
      const isNoise = frame !== thrower && (LIBRARY.test(text) || seen.has(text));
      for (const line of frame) line.fate = isNoise ? 'folded' : 'kept';
      seen.add(text);
    }
  }
}
