import * as z from 'zod';
import { UserError } from '../../base/errors.ts';
import { decodeText, encodeLike } from '../../base/text.ts';
import { counted } from '../../base/words.ts';
import { lineDiff, linesOf, marked } from '../line-diff.ts';
import type { Place } from './files.ts';
import { readText } from './read.ts';
import { defineTool, type ToolContext } from './tool.ts';

/** Git runs what its own folder names, so a write there would be a command that nobody approved as one. */
function writablePlace(given: string, { files }: ToolContext): Place {
  const place = files.locate(given);
  if (/(?:^|\/)\.git(?:\/|$)/i.test(place.path)) throw new UserError(`${place.path} is git's own, and is not written.`);
  return place;
}

/** Models write plain line feeds, whatever the file has. */
function withLineEndsOf(original: string, text: string): string {
  return /^[^\n]*\r\n/.test(original) ? text.replace(/\r?\n/g, '\r\n') : text;
}

export const editTool = defineTool({
  name: 'edit',
  description: 'Replace an exact piece of a file, which must occur once unless replace_all is set.',
  tags: ['default'],
  readOnly: false,
  input: {
    path: z.string(),
    old_string: z.string().min(1).describe('As it stands in the file, without line numbers'),
    new_string: z.string(),
    replace_all: z.boolean().default(false),
  },
  async run({ path, old_string: old, new_string: fresh, replace_all: replacesAll }, context) {
    const place = writablePlace(path, context);
    const { bytes, text } = await readText(place, context);
    if (!encodeLike(bytes, text).equals(bytes)) {
      throw new UserError(`${place.path} is not UTF-8 or UTF-16, and an edit would damage it.`);
    }
    const converted = withLineEndsOf(text, old);
    const pieces = text.split(text.includes(converted) ? converted : old);
    const count = pieces.length - 1;
    if (count === 0) throw new UserError(`old_string is not in ${place.path}. View the file, and copy it exactly.`);
    if (count > 1 && !replacesAll) {
      throw new UserError(`old_string occurs ${count} times. Add the lines around it, or set replace_all.`);
    }
    const title = `Edit ${place.path}${count > 1 ? ` in ${count} places` : ''}`;
    await context.permit({ kind: 'write', title, detail: [...marked('-', old), ...marked('+', fresh)].join('\n') });
    context.files.write(place, bytes, encodeLike(bytes, pieces.join(withLineEndsOf(text, fresh))));
    return `Edited ${counted(count, 'place')} in ${place.path}.`;
  },
});

export const writeTool = defineTool({
  name: 'write',
  description: 'Create a file, or replace all that it holds. To change a part of one, use edit.',
  tags: ['default'],
  readOnly: false,
  input: { path: z.string(), content: z.string() },
  async run({ path, content }, context) {
    const place = writablePlace(path, context);
    const before = context.files.read(place);
    if (before && context.files.isOutdated(place, before)) {
      throw new UserError(`${place.path} has changed since you saw it. View it again.`);
    }
    const text = before ? decodeText(before) : '';
    const title = before
      ? `Replace all of ${place.path} (${counted(linesOf(text).length, 'line')})`
      : `Create ${place.path}`;
    await context.permit({ kind: 'write', title, detail: lineDiff(place.isSecret ? '' : text, content) });
    context.files.write(place, before, encodeLike(before, withLineEndsOf(text, content)));
    return `Wrote ${counted(linesOf(content).length, 'line')} to ${place.path}.`;
  },
});
