import { type Layout, mostly } from './layout.ts';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const MEMBER = new RegExp(
  String.raw`^\s*(?:(${STRING}) ?: )?([{[]|[}\]]|\{ ?\}|\[ ?\]|${STRING}|[\d.eE+-]+|true|false|null)(,?)\r?$`,
);
const LINE_LENGTH = 100;
const MAX_LINE_LENGTH = 400;

/** Indented JSON without its white space, about one record to a line. Values stay as they were spelled. */
export const layOutJson: Layout = (lines) => {
  if (!mostly(lines, MEMBER, 0.8) || !lines.some((line) => /[{[]\r?$/.test(line))) return undefined;
  const result: string[] = [];
  let current = '';
  let shallowest = Infinity;
  for (const line of lines) {
    const member = MEMBER.exec(line);
    const indent = line.length - line.trimStart().length;
    const opensRecord = member && indent <= shallowest && (member[2] === '{' || member[2] === '[');
    const isFull = current.endsWith(',') && current.length > (opensRecord ? LINE_LENGTH : MAX_LINE_LENGTH);
    if (current && (!member || isFull || (indent === 0 && opensRecord))) {
      result.push(current);
      [current, shallowest] = ['', Infinity];
    }
    if (!member) result.push(line);
    else current += `${member[1] ? `${member[1]}:` : ''}${member[2]}${member[3]}`;
    if (member?.[3]) shallowest = Math.min(shallowest, indent);
  }
  return { lines: current ? [...result, current] : result };
};
