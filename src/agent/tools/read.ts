import fs from 'node:fs';
import * as z from 'zod';
import { UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { linesOf } from '../line-diff.ts';
import type { Place } from './files.ts';
import { holdsPrivateKey } from './secret-files.ts';
import { defineTool, PAGE_LENGTH, type ToolContext } from './tool.ts';

const LINES_AT_ONCE = 2000;
const LONGEST_LINE = 2000;

export async function permitReading(place: Place, { permit }: ToolContext): Promise<void> {
  if (!place.isSecret) return;
  const detail = `${place.path} may hold keys or passwords. What it holds would go to the model.`;
  await permit({ kind: 'read-secret', title: `Read ${place.path}`, detail });
}

/** An existing text file, once the user has allowed it if it is a secret one. */
export async function readText(place: Place, context: ToolContext): Promise<{ bytes: Buffer; text: string }> {
  await permitReading(place, context);
  const bytes = context.files.read(place);
  if (!bytes) throw new UserError(`There is no file ${place.path}. Find it with glob.`);
  const text = decodeText(bytes);
  if (text.includes('\0')) throw new UserError(`${place.path} is not text.`);
  if (!place.isSecret) await permitReading({ ...place, isSecret: holdsPrivateKey(text) }, context);
  return { bytes, text };
}

function pageOf(lines: string[], offset: number, limit: number): string {
  if (lines.length === 0) return '(empty)';
  if (offset > lines.length) throw new UserError(`It ends at line ${lines.length}.`);
  const shown: string[] = [];
  let room = PAGE_LENGTH;
  for (const line of lines.slice(offset - 1, offset - 1 + limit)) {
    const rest = line.length > LONGEST_LINE ? `[${line.length - LONGEST_LINE} more characters]` : '';
    const row = `${offset + shown.length}\t${line.slice(0, LONGEST_LINE)}${rest}`;
    if ((room -= row.length + 1) < 0) break;
    shown.push(row);
  }
  const next = offset + shown.length;
  if (next <= lines.length) shown.push(`[${lines.length - next + 1} more: go on with offset ${next}]`);
  return shown.join('\n');
}

export const viewTool = defineTool({
  name: 'view',
  description: 'Read a file of the project with line numbers, or list a folder.',
  tags: ['default'],
  readOnly: true,
  input: {
    path: z.string(),
    offset: z.int().min(0).default(1).describe('The first line'),
    limit: z.int().min(1).default(LINES_AT_ONCE).describe('How many lines'),
  },
  async run({ path, offset, limit }, context) {
    const place = context.files.locate(path);
    if (fs.statSync(place.file, { throwIfNoEntry: false })?.isDirectory()) {
      const entries = fs.readdirSync(place.file, { withFileTypes: true });
      return pageOf(entries.map((each) => each.name + (each.isDirectory() ? '/' : '')).sort(), offset || 1, limit);
    }
    const { bytes, text } = await readText(place, context);
    context.files.markSeen(place, bytes);
    return pageOf(linesOf(text), offset || 1, limit);
  },
});
