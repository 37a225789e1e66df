import { LIBRARIES } from '../known/marks.ts';
import { anyOf } from '../known/row.ts';
import { isRoutine } from './kinds.ts';
import { indentOf, type Line } from './lines.ts';

const LIBRARY = anyOf(LIBRARIES);
const PYTHON_FRAME = /^\s*File "/;
const RUST_FRAME = /^ {1,3}\d+: +(?:0x\w+ - |<?\w+::|_)/;
const GO_PLACE = /^\t\S+\.(?:go|s):\d+(?: \+0x.*)?$/;
const GOROUTINE = /^goroutine \d+ .*:$/;
const RUNTIME = /node:|<frozen |\b(?:std|core|alloc|__rust\w*)::|java\.base[/@]/;
/** A debugger gives each call's arguments, so this many calls of a recursion say something each. */
const RECURSION_SHOWN = 20;
const VALGRIND_LINE = /^==\d+== /;

/** A call, with the lines below it that give its source or its place. */
type Frame = Line[];

function* tracesIn(lines: readonly Line[]): Generator<{ frames: Frame[]; above?: Line }> {
  for (let at = 0; at < lines.length; at++) {
    const above = lines[at - 1];
    const frames: Frame[] = [];
    while (lines[at]?.fate === 'open') {
      const { text, kind } = lines[at];
      if (isRoutine(lines[at])) break;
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
  return frame.map(({ text }) => text.replace(/^\s*#\d+ +|0x[\da-fA-F]+(?: in )?|=[^\s,)]+/g, '')).join();
}

const isOwn = (frame: Frame) => !LIBRARY.test(frame.map(({ text }) => text).join());

function framesWorthShowing(frames: readonly Frame[]): Frame[] {
  const innermostFirst = PYTHON_FRAME.test(frames[0][0].text) ? frames.toReversed() : frames;
  // Below the language's own frames, this one tells which package is at fault.
  const caller = innermostFirst.find((frame) => !RUNTIME.test(frame[0].text));
  const seen = new Set<string>();
  return innermostFirst.filter((frame, depth) => {
    const site = callSiteOf(frame);
    const isNew = !seen.has(site) || (depth < RECURSION_SHOWN && frame[0].text.includes('='));
    seen.add(site);
    return depth === 0 || frame === caller || (isNew && isOwn(frame));
  });
}

/** Folds the frames that a trace shares with an earlier one. Its place stays, unless that one is just above. */
function foldSharedFrames(frames: readonly Frame[], earlier: readonly Frame[], isJustAbove: boolean): void {
  const [sites, earlierSites] = [frames, earlier].map((each) => each.map(callSiteOf));
  const differsAt = sites.findIndex((site, at) => site !== earlierSites[at]);
  const lastDifference = sites.findLastIndex((site, at) => site !== earlierSites.at(at - sites.length));
  const place = isJustAbove && differsAt !== -1 ? undefined : frames.find(isOwn);
  frames.forEach((frame, at) => {
    const isShared = differsAt === -1 || at < differsAt || at > Math.max(differsAt, lastDifference);
    if (isShared && frame !== place) Object.assign(frame[0], { fate: 'folded', kind: 'copy' });
  });
}

/** Keeps the frame that threw and the frames of the project's own code; folds libraries' frames and recursion. */
export function foldTraces(lines: readonly Line[]): void {
  const goroutines = new Set<string>();
  const lastUnder = new Map<string, Frame[]>();
  let last: Frame[] | undefined;
  for (const { frames, above } of tracesIn(lines)) {
    for (const line of frames.flat()) line.fate = 'folded';
    if (above && GOROUTINE.test(above.text)) {
      const stack = frames.map((frame) => callSiteOf(frame.slice(1))).join();
      above.fate = goroutines.has(stack) ? 'folded' : 'kept';
      goroutines.add(stack);
      if (above.fate === 'folded') continue;
    }
    for (const line of framesWorthShowing(frames).flat()) line.fate = 'kept';
    if (above && VALGRIND_LINE.test(above.text)) {
      const heading = above.text.replace(/0x\w+|[\d,]+/g, '');
      const earlier = lastUnder.get(heading);
      if (earlier) foldSharedFrames(frames, earlier, earlier === last);
      lastUnder.set(heading, (last = frames));
    }
  }
}
