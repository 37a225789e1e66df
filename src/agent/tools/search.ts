import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import vm from 'node:vm';
import picomatch from 'picomatch';
import * as z from 'zod';
import { codeOf, UserError } from '../../base/errors.ts';
import { decodeText } from '../../base/text.ts';
import { counted } from '../../base/words.ts';
import { linesOf } from '../line-diff.ts';
import type { Place } from './files.ts';
import { permitReading } from './read.ts';
import { holdsPrivateKey } from './secret-files.ts';
import { defineTool, type ToolContext } from './tool.ts';

const MOST_MATCHES = 150;
const MOST_PATHS = 500;
const MOST_SKIPPED = 10;
const EXCERPT_LENGTH = 240;
const SLICE_MS = 50;
const STUCK_AFTER_MS = 5000;

/**
 * Visits the files below `start` that match a glob. It pauses often, so that the user can stop it, and runs under a
 * timeout, which is the only thing that ends a pattern that backtracks without end.
 */
async function visitFiles(start: Place, glob: string, context: ToolContext, visit: (place: Place) => void) {
  const matches = picomatch(glob.includes('/') ? glob : `**/${glob || '*'}`, { dot: true });
  const places = context.files.list(start, context.env);
  const sandbox = vm.createContext({
    visitSome(): boolean {
      for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
        const { done, value: place } = places.next();
        if (done) return false;
        if (matches(place.path) || matches(place.path.slice(start.path.length + 1))) visit(place);
      }
      return true;
    },
  });
  try {
    while (vm.runInContext('visitSome()', sandbox, { timeout: STUCK_AFTER_MS })) {
      await setImmediate();
      context.signal.throwIfAborted();
    }
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new UserError('This pattern takes too long. Use a simpler one.');
  }
}

function firstOf(rows: readonly string[], most: number, total = rows.length): string[] {
  return total > most ? [...rows.slice(0, most), `[${total - most} more: narrow the pattern or the path]`] : [...rows];
}

function excerptOf(line: string, at: number): string {
  if (line.length <= EXCERPT_LENGTH) return line;
  const from = Math.max(at - EXCERPT_LENGTH / 4, 0);
  return `${from > 0 ? '…' : ''}${line.slice(from, from + EXCERPT_LENGTH)}…`;
}

const START = z.string().default('.').describe('A folder or file to search in');

export const globTool = defineTool({
  name: 'glob',
  description:
    'Find files by a glob such as src/**/*.ts. One without a slash matches at any depth. Follows .gitignore.',
  tags: ['default', 'search'],
  readOnly: true,
  input: { pattern: z.string().min(1), path: START },
  async run(input, context) {
    const { root } = context.files;
    const glob = input.pattern.startsWith(root + path.sep) ? input.pattern.slice(root.length + 1) : input.pattern;
    const found: string[] = [];
    await visitFiles(context.files.locate(input.path), glob, context, (place) => found.push(place.path));
    return [counted(found.length, 'file'), ...firstOf(found.sort(), MOST_PATHS)].join('\n');
  },
});

export const grepTool = defineTool({
  name: 'grep',
  description: 'Find the lines that match a JavaScript regular expression. Follows .gitignore.',
  tags: ['default', 'search'],
  readOnly: true,
  input: {
    pattern: z.string().min(1),
    path: START,
    glob: z.string().default('*').describe('Only files that match this'),
    ignore_case: z.boolean().default(false),
  },
  async run(input, context) {
    const pattern = new RegExp(input.pattern, input.ignore_case ? 'i' : '');
    const start = context.files.locate(input.path);
    await permitReading(start, context);
    const [rows, skipped]: string[][] = [[], []];
    let total = 0;

    function textOf(place: Place): string {
      try {
        if (!place.isSecret || start.isSecret) {
          const text = decodeText(context.files.read(place) ?? Buffer.alloc(0));
          if (start.isSecret || !holdsPrivateKey(text)) return text;
        }
        skipped.push(`Not searched, as it may hold secrets: ${place.path}`);
      } catch (error) {
        skipped.push(`Not searched (${codeOf(error) ?? 'too large'}): ${place.path}`);
      }
      return '';
    }

    await visitFiles(start, input.glob, context, (place) => {
      const text = textOf(place);
      if (text.includes('\0')) return;
      linesOf(text).forEach((line, index) => {
        const at = line.search(pattern);
        if (at >= 0 && ++total <= MOST_MATCHES) rows.push(`${place.path}:${index + 1}: ${excerptOf(line, at)}`);
      });
    });
    const lines = [...firstOf(rows, MOST_MATCHES, total), ...firstOf(skipped, MOST_SKIPPED)];
    return [counted(total, 'matching line'), ...lines].join('\n');
  },
});
