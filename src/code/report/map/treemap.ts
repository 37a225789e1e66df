// The folders as nested boxes whose area is their size, as deep as their names can be read.
import { hierarchy, type HierarchyRectangularNode, treemap, treemapSquarify } from 'd3-hierarchy';
import type { Entry } from '../../query/folders.ts';
import { sizeOf } from '../build.ts';
import { type Colouring, NEUTRAL } from './colours.ts';
import { element, fitted, type Markup, tooltip, widthOf } from './svg.ts';

const HEADER = 19;
const LINE_HEIGHT = 14;
const GAP = 3;
const MARGIN = 4;
/** In square pixels: a smaller folder is not opened, and a smaller entry is merged with its small neighbours. */
const MIN_OPENED = 16_000;
const MIN_SHOWN = 2600;
const MIN_SHOWN_AT_TOP = 1300;
const MAX_REST_SHARE = 0.7;
const MAX_DEPTH = 4;
/** Names are wide, so boxes are laid out this much narrower and then stretched. */
const STRETCH = 1.9;

interface Box extends Omit<Entry, 'children'> {
  is: 'file' | 'folder' | 'rest';
  children: Box[];
}

export const filesText = (files: number): string => `${files.toLocaleString('en')} ${files === 1 ? 'file' : 'files'}`;
export const sizeAndFiles = ({ bytes, files }: Pick<Entry, 'bytes' | 'files'>): string =>
  `${sizeOf(bytes)}, ${filesText(files)}`;

function restOf(folder: Entry, small: Entry[]): Box {
  const sum = (key: 'bytes' | 'files' | 'bulk' | 'productBulk'): number =>
    small.reduce((total, each) => total + each[key], 0);
  const totals = { bytes: sum('bytes'), files: sum('files'), bulk: sum('bulk'), productBulk: sum('productBulk') };
  return { ...totals, is: 'rest', path: folder.path, name: `+${small.length} more`, children: [] };
}

function boxOf(entry: Entry, pixelsPerByte: number, isPart: (path: string) => boolean, depth: number): Box {
  const box: Box = { ...entry, is: entry.children.length > 0 ? 'folder' : 'file', children: [] };
  const isShown = ({ path, bulk }: Entry): boolean =>
    bulk * pixelsPerByte >= (depth === 0 || isPart(path) ? MIN_SHOWN_AT_TOP : MIN_SHOWN);
  const small = entry.children.filter((each) => !isShown(each));
  const rest = restOf(entry, small);
  const isWorthOpening =
    entry.bulk * pixelsPerByte >= MIN_OPENED && rest.bulk < entry.bulk * MAX_REST_SHARE && entry.productBulk > 0;
  if (depth > 0 && (depth === MAX_DEPTH || !isWorthOpening)) return box;
  const shown = small.length === 1 ? entry.children : entry.children.filter(isShown);
  box.children = [
    ...shown.map((each) => boxOf(each, pixelsPerByte, isPart, depth + 1)),
    ...(small.length > 1 ? [rest] : []),
  ];
  return box;
}

/** The name, on two lines if it needs and has them, and then as much of the size as there is room for. */
function caption(box: Box, x: number, width: number, lines: number, isStrong: boolean): Markup[] {
  const name = box.is === 'folder' ? `${box.name}/` : box.name;
  const style = isStrong ? 'strong' : 'plain';
  const nextLine = { x, dy: LINE_HEIGHT };
  const first = fitted(name, width, box.name.includes('/') ? 'start' : 'end');
  const cut = first.endsWith('…') && lines > 1 ? /^.{2,}[^_][_-]|^.{3,}(?=\.)/.exec(first)?.[0] : undefined;
  if (cut !== undefined) {
    return [
      element('tspan', { class: style }, cut),
      element('tspan', { class: style, ...nextLine }, fitted(name.slice(cut.length), width)),
    ];
  }
  const sizes = [...(box.is === 'file' ? [] : [sizeAndFiles(box)]), sizeOf(box.bytes)];
  const size = first && sizes.find((each) => widthOf(lines > 1 ? each : `${name} ${each}`) <= width);
  return [
    element('tspan', { class: style }, first),
    ...(size ? [element('tspan', { class: 'minor', ...(lines > 1 ? nextLine : { dx: widthOf(' ') }) }, size)] : []),
  ];
}

function drawn(node: HierarchyRectangularNode<Box>, colourOf: Colouring): Markup {
  const box = node.data;
  const [x, y, width, height] = [node.x0 * STRETCH, node.y0, (node.x1 - node.x0) * STRETCH, node.y1 - node.y0];
  const colour = box.productBulk > 0 ? colourOf(box.path) : undefined;
  const isPart = colour !== undefined && colourOf(node.parent!.data.path) === undefined;
  const [pale, light, medium, dark] = colour ?? NEUTRAL;
  const isOpen = node.children !== undefined;
  const fill = isPart ? medium : isOpen === (colour !== undefined) ? light : pale;
  const lines = isOpen ? 1 : Math.floor((height - 2) / LINE_HEIGHT);
  const isStrong = isPart || (node.depth === 1 && box.is === 'folder');
  return element(
    'g',
    {},
    tooltip(`${box.is === 'rest' ? `${box.name} in ${box.path}/` : box.path}: ${sizeAndFiles(box)}`),
    element('rect', {
      x,
      y,
      width,
      height,
      rx: 2,
      fill,
      ...((isPart || node.depth === 1) && { stroke: dark, 'stroke-opacity': 0.5 }),
    }),
    lines > 0 &&
      element(
        'text',
        { x: x + MARGIN, y: y + LINE_HEIGHT - 1 },
        caption(box, x + MARGIN, width - MARGIN - 2, lines, isStrong),
      ),
  );
}

export function drawTreemap(
  tree: Entry,
  isPart: (path: string) => boolean,
  colourOf: Colouring,
  [width, height]: [number, number],
): Markup[] {
  const root = hierarchy(boxOf(tree, (width * height) / tree.bulk, isPart, 0)).sum((box) =>
    box.children.length > 0 ? 0 : box.bulk,
  );
  const layout = treemap<Box>()
    .tile(treemapSquarify.ratio(1))
    .size([width / STRETCH, height])
    .paddingInner((node) => (node.depth === 0 ? GAP : GAP / 2))
    .paddingOuter((node) => (node.depth === 0 ? 0 : GAP / STRETCH))
    .paddingTop((node) => (node.depth === 0 ? 0 : HEADER));
  return layout(root)
    .descendants()
    .slice(1)
    .map((node) => drawn(node, colourOf));
}
