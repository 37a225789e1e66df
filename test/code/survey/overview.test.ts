import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { overviewOf } from '../../../src/code/query/overview.ts';
import { sampleOf } from '../../../src/code/query/sample.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { trusted } from '../../support/code-server.ts';
import { launchChromium } from '../../web/chromium.mjs';

const user = (name) => `from core.db import connect\n\n\ndef ${name}():\n    return connect("${name}")\n`;
const FILES = {
  'core/db.py': `import os


def unused(a, b):
    return a + b


def connect(url):
    """Opens the database.

    It may raise Trouble or sleep(1).
    """
    if not url:
        raise ValueError("no url")
    # TODO: pool these
    count = len(url)
    return retry(os.environ["DB"], count)


def retry(*parts):
    return parts
`,
  'api/users.py': user('list_users'),
  'api/orders.py': user('list_orders'),
  'jobs/nightly.py': `from api.users import list_users\n${user('nightly')}    list_users()\n`,
  'tests/test_db.py': 'from core.db import unused\n\n\ndef test_unused():\n    unused(1, 2)\n',
  'README.md': '# Shop\n',
  '.env': 'TOKEN=hunter2\n',
};
const namesIn = ({ stdout }) => [...stdout.matchAll(/^## (.*)/gm)].map((match) => match[1]);
const overview = (files) =>
  overviewOf(snapshotOf(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), '');

describe('pack', () => {
  test('the most used symbol comes first, with what its signature does not say, and tests last', () => {
    const { reliary } = trusted(FILES);
    const packed = reliary(['pack', '.']);
    expect(packed.stdout.split('\n').slice(0, 6)).toEqual([
      '# 7 symbols, most central first',
      '## connect',
      'L2: def connect(url)  [core/db.py:8]',
      'L3: if not url: raise ValueError("no url")  [14]',
      'L3: # TODO: pool these  [15]',
      'L3: return retry(os.environ["DB"], count)  [17]',
    ]);
    expect(namesIn(packed).join(' ')).toBe('connect list_users retry unused list_orders nightly test_unused');
    expect(reliary(['pack', '--format', 'full']).stdout).toMatch(
      /## connect\nL1: Opens the database\.\n(L[23].*\n)+L4: used by 3 other files; calls retry\n/,
    );
  });

  test('a path, a count or a query narrows it, and what is cut is counted', () => {
    const { reliary } = trusted(FILES);
    expect(namesIn(reliary(['pack', 'api']))).toEqual(['list_users', 'list_orders']);
    expect(namesIn(reliary(['pack', '--path', 'api/orders.py']))).toEqual(['list_orders']);
    expect(namesIn(reliary(['pack', '--slice-query', 'orders']))).toEqual(['list_orders']);
    expect(reliary(['pack', '--strategy', 'hotspot', '--top-k', '2']).stdout).toContain('(+5 more; raise --top-k)');
    expect(namesIn(reliary(['pack', '--auto', '--top-k', '1']))).toHaveLength(7);
    expect(namesIn(reliary(['pack', '--auto', '--top-k', '1', '--budget', '170']))).toEqual(['connect']);
    expect(JSON.parse(reliary(['pack', '--json']).stdout).symbols[0]).toMatchObject({ name: 'connect', usedBy: 3 });
    expect(reliary(['pack', 'nowhere'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('nowhere does not exist'),
    });
    expect(reliary(['pack', 'README.md'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no indexed code'),
    });
  });

  test('a smaller budget gives the start of the same list, within three bytes a token', () => {
    const { reliary } = trusted(FILES);
    const all = namesIn(reliary(['pack', '--budget', '0']));
    for (const budget of [50, 130, 180]) {
      const packed = reliary(['pack', '--budget', `${budget}`]);
      const names = namesIn(packed);
      expect(packed.stdout.length).toBeLessThanOrEqual(budget * 3);
      expect(names).toEqual(all.slice(0, names.length));
      expect(packed.stdout).toContain(`(+${all.length - names.length} more; raise --budget)`);
    }
  });
});

describe('map', () => {
  test('it counts files, dependencies and hot symbols without tests', () => {
    const { parts, dependencies, hotSymbols, otherFiles, sampledFiles } = overview(FILES);
    expect(parts.map((part) => part.path)).toEqual(['core', 'api', 'jobs']);
    expect(dependencies.map(({ from, to, uses }) => `${from} ${to} ${uses}`).sort()).toEqual([
      'api core 2',
      'jobs api 1',
      'jobs core 1',
    ]);
    expect(hotSymbols.map(({ name, files }) => `${name} ${files}`)).toEqual(['connect 3', 'list_users 1']);
    expect({ otherFiles, sampledFiles }).toEqual({ otherFiles: 1, sampledFiles: undefined });
  });

  test('a copy of a header does not take the credit for its uses', () => {
    const { hotSymbols } = overview({
      'include/sys/size.h': '#define COUNT(x) sizeof(x)\n#define ONLY_HERE(x) x\n',
      'aids/size.h': '#define COUNT(x) sizeof(x)\n',
      'net/a.c': 'int a(int x) { return COUNT(x) + ONLY_HERE(x); }\n',
      'net/b.c': 'int b(int x) { return COUNT(x); }\n',
    });
    expect(hotSymbols[0]).toMatchObject({ name: 'COUNT', path: 'include/sys/size.h', files: 2 });
  });

  test('a sample stands for every file of each group, and stays small', () => {
    const group = fc.tuple(fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 0, max: 100_000 }));
    fc.assert(
      fc.property(fc.array(group, { minLength: 1, maxLength: 8 }), (shapes) => {
        const groups = shapes.map(([count, size], name) =>
          Array.from({ length: count }, () => ({ path: `${name}`, size })),
        );
        const sample = sampleOf(groups);
        expect(sample.reduce((sum, { file }) => sum + file.size, 0)).toBeLessThan(18 * 2 ** 20);
        for (const [name, files] of groups.entries())
          expect(sample.reduce((sum, { file, weight }) => sum + (file.path === `${name}` ? weight : 0), 0)).toBeCloseTo(
            files.length,
          );
      }),
      { seed: 7, numRuns: 30 },
    );
  });

  test('stdout and --out give the same drawing, for one file too', () => {
    const box = trusted({ 'only.py': '' });
    const { stdout } = box.reliary(['map']);
    expect(stdout).toMatch(/^<svg .*only\.py.*<\/svg>\n$/s);
    expect(stdout).not.toMatch(/NaN|undefined|Infinity/);
    expect(box.reliary(['map', '--out', '../map.svg'])).toMatchObject({ status: 0, stdout: '' });
    expect(box.read('../map.svg')).toBe(stdout);
    expect(box.reliary(['map', '--out', box.home])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Cannot write'),
    });
  });

  test('in a browser, names stay text, labels stay apart, and nothing else is loaded', async () => {
    const odd = process.platform === 'win32' ? "a&b'c.py" : `<img src=x>&"'\u0001.py`;
    const many = Array.from({ length: 50 }, (_, n) => [
      `part_${n % 9}/a_rather_long_name_${n}.py`,
      user(`f${n}`) + '#\n'.repeat(n * 9),
    ]);
    const box = trusted({ ...FILES, ...Object.fromEntries(many), [odd]: user('odd') + '#\n'.repeat(2000) });
    const file = path.join(box.base, 'map.svg');
    expect(box.reliary(['map', '-o', file]).status).toBe(0);
    expect(fs.readFileSync(file, 'utf8')).not.toContain('hunter2');

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    const { tags, labels, width } = await page.evaluate(() => ({
      tags: [...new Set([...document.querySelectorAll('*')].map((each) => each.tagName))].sort(),
      labels: [...document.querySelectorAll('text')].map((each) => ({
        text: each.textContent,
        ...each.getBoundingClientRect().toJSON(),
      })),
      width: document.documentElement.getBoundingClientRect().width,
    }));
    expect(requests).toHaveLength(1);
    expect(tags).toEqual(['defs', 'g', 'marker', 'path', 'rect', 'style', 'svg', 'text', 'title', 'tspan']);
    expect(labels.map(({ text }) => text)).toEqual(
      expect.arrayContaining([odd.replace('\u0001', '\uFFFD'), 'core/', 'connectfunction']),
    );
    const overlaps = (a, b) =>
      a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    expect(labels.filter((a) => a.right > width || labels.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
  });
});
