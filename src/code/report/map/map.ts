// The map of a project: one SVG with no script, font or link to anything outside it.
import type { Overview } from '../../query/overview.ts';
import { MAX_BULK } from '../../query/folders.ts';
import { sizeOf } from '../build.ts';
import { type Colouring, colouring, NEUTRAL } from './colours.ts';
import { ARROWHEAD, drawDependencies, mainDependencies } from './dependencies.ts';
import { type Content, element, fitted, FONT_SIZE, type Markup, tooltip, widthOf } from './svg.ts';
import { drawTreemap, filesText, sizeAndFiles } from './treemap.ts';

const MARGIN = 24;
const WIDTH = 1320;
const TITLE_HEIGHT = 84;
const HEADING_HEIGHT = 34;
const LIST_WIDTH = 470;
const ROW_HEIGHT = 35;
const COUNT_WIDTH = 50;
const BAR_WIDTH = 44;

const STYLE = [
  `text{font:${FONT_SIZE}px ui-monospace,Menlo,Consolas,DejaVu Sans Mono,monospace;fill:#1b1b1b}`,
  '.title{font-size:22px;font-weight:700}.heading{font-size:15px;font-weight:700}',
  '.strong{font-weight:700}.minor{fill:#454545}',
  '.arrow{fill:none;stroke-opacity:.6;marker-end:url(#head)}',
].join('');

interface Panel {
  content: Content;
  height: number;
}

const placed = (x: number, y: number, content: Content): Markup =>
  element('g', { transform: `translate(${x},${y})` }, content);
const remark = (text: string): Panel => ({ content: element('text', { y: 14, class: 'minor' }, text), height: 20 });

function headed(x: number, y: number, heading: string, legend: string, { content }: Panel): Markup {
  return placed(x, y, [
    element('text', { class: 'heading' }, heading),
    element('text', { y: 18, class: 'minor' }, legend),
    placed(0, HEADING_HEIGHT - 4, content),
  ]);
}

function dependencyPanel({ parts, dependencies }: Overview, colourOf: Colouring, room: number): Panel {
  if (dependencies.length === 0) return remark('No part uses another.');
  const { drawing, width, height } = drawDependencies(parts, mainDependencies(dependencies), colourOf);
  const scale = Math.min(Math.floor((100 * room) / width) / 100, 1);
  const content = element(
    'g',
    { transform: `translate(${Math.round((room - width * scale) / 2)},6) scale(${scale})` },
    drawing,
  );
  return { content, height: height * scale + 6 };
}

function hotPanel({ hotSymbols, sampledFiles }: Overview, colourOf: Colouring): Panel {
  if (hotSymbols.length === 0) return remark('No symbol is used from another file.');
  const rows = hotSymbols.map(({ name, kind, path, line, files }, index) => {
    const [, , medium, dark] = colourOf(path) ?? NEUTRAL;
    const count = sampledFiles ? `~${Number(files.toPrecision(2))}` : String(files);
    const [left, bar] = [COUNT_WIDTH + BAR_WIDTH + 10, Math.max((BAR_WIDTH * files) / hotSymbols[0].files, 5)];
    return placed(0, index * ROW_HEIGHT + 4, [
      tooltip(`${kind} ${name}, ${path}:${line}`),
      element('rect', {
        x: COUNT_WIDTH,
        y: 2,
        width: bar,
        height: 26,
        rx: 2,
        fill: medium,
        stroke: dark,
        'stroke-opacity': 0.4,
      }),
      element('text', { x: COUNT_WIDTH - 6, y: 19, 'text-anchor': 'end' }, count),
      element(
        'text',
        { x: left, y: 12 },
        element('tspan', { class: 'strong' }, fitted(name, LIST_WIDTH - left - widthOf(` ${kind}`))),
        element('tspan', { class: 'minor', dx: widthOf(' ') }, kind),
      ),
      element('text', { x: left, y: 26, class: 'minor' }, fitted(`${path}:${line}`, LIST_WIDTH - left, 'start')),
    ]);
  });
  return { content: rows, height: rows.length * ROW_HEIGHT };
}

export function renderMap(overview: Overview, title: string, stamp: string): string {
  const { tree, parts, otherFiles, sampledFiles } = overview;
  const colourOf = colouring(parts);
  const treeHeight = Math.round(Math.min(120 + 60 * Math.sqrt(tree.files), 680));
  const folders = {
    content: drawTreemap(tree, (path) => parts.some((part) => part.path === path), colourOf, [WIDTH, treeHeight]),
    height: treeHeight,
  };
  const [links, hot] = [dependencyPanel(overview, colourOf, WIDTH - LIST_WIDTH - MARGIN), hotPanel(overview, colourOf)];
  const lower = TITLE_HEIGHT + 2 * HEADING_HEIGHT + treeHeight;
  const height = Math.ceil(lower + HEADING_HEIGHT + Math.max(links.height, hot.height) + MARGIN);
  const width = WIDTH + 2 * MARGIN;
  const facts = [
    `Code: ${sizeAndFiles(tree)}${tree.path && `, all in ${tree.path}/`}.`,
    otherFiles > 0 && ` Other text, not drawn: ${filesText(otherFiles)}.`,
    sampledFiles !== undefined && ` Uses are estimated from a sample of ${filesText(sampledFiles)}.`,
  ];
  return element(
    'svg',
    { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${width} ${height}`, width, height },
    tooltip(`Map of ${title}`),
    element('style', {}, STYLE),
    element('defs', {}, ARROWHEAD),
    element('rect', { width, height, fill: '#fff' }),
    element('text', { x: MARGIN, y: 34, class: 'title' }, fitted(title, WIDTH / 2.2, 'start')),
    element('text', { x: MARGIN + WIDTH, y: 34, class: 'minor', 'text-anchor': 'end' }, `[idx:${stamp}]`),
    element('text', { x: MARGIN, y: 54, class: 'minor' }, facts),
    headed(
      MARGIN,
      TITLE_HEIGHT,
      'Where the code is',
      `Area is size${tree.bytes > tree.bulk ? `, counting no file above ${sizeOf(MAX_BULK)}` : ''}. Each main part has its own colour; tests and minor parts are grey.`,
      folders,
    ),
    headed(
      MARGIN,
      lower,
      'What depends on what',
      'An arrow points to what a part uses; thicker is more. Only the main ones are drawn.',
      links,
    ),
    headed(MARGIN + WIDTH - LIST_WIDTH, lower, 'Hot symbols', 'By how many other files use them, tests aside.', hot),
  ).xml;
}
