// The main parts as a layered graph: each stands above what it uses.
import { Graph, layout } from '@dagrejs/dagre';
import { counted } from '../../../base/words.ts';
import { folderOf } from '../../paths.ts';
import type { Dependency, Part } from '../../query/overview.ts';
import { sizeOf } from '../build.ts';
import type { Colouring } from './colours.ts';
import { element, fitted, type Markup, rounded, tooltip, widthOf } from './svg.ts';

const MAX_ARROWS = 22;
/** A part's strongest link is drawn, and its second and third if they are this much of all that it uses. */
const MIN_SHARES = [0, 0.01, 0.15];
const MAX_LABEL_WIDTH = 170;
const MAX_FOLDER_WIDTH = 100;
const NODE_HEIGHT = 38;

interface Point {
  x: number;
  y: number;
}

/** All the arrows would be a tangle. No part is left without one. */
export function mainDependencies(strongestFirst: readonly Dependency[]): Dependency[] {
  const paths = [...new Set(strongestFirst.flatMap((each) => [each.from, each.to]))];
  const from = (path: string): Dependency[] => strongestFirst.filter((each) => each.from === path);
  const isBackwards = (link: Dependency): boolean =>
    from(link.to).some(({ to, uses }) => to === link.from && uses > 2 * link.uses);
  const main = MIN_SHARES.flatMap((share, rank) =>
    paths.flatMap((path) => {
      const link = from(path).filter((each) => !isBackwards(each))[rank];
      return link?.uses >= share * from(path).reduce((sum, { uses }) => sum + uses, 0) ? link : [];
    }),
  ).slice(0, MAX_ARROWS);
  for (const path of paths) {
    const touches = (each: Dependency): boolean => each.from === path || each.to === path;
    if (!main.some(touches)) main.push(strongestFirst.find(touches)!);
  }
  return strongestFirst.filter((each) => main.includes(each));
}

/** Where a line from `next` meets the top or bottom of a box. One that left by the side would cross its neighbours. */
function portOf(box: Point & { width: number }, next: Point): Point {
  const offset = (box.width / 2 - 6) * Math.tanh((next.x - box.x) / (1.5 * box.width));
  return { x: box.x + offset, y: box.y + (Math.sign(next.y - box.y) * NODE_HEIGHT) / 2 };
}

/** A smooth line from the first point to the last, drawn towards those between. */
function curveAlong(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${rounded(x)},${rounded(y)}`;
  const bends = points.slice(1, -1).map((point, index, all) => {
    const next = points[index + 2];
    return `Q${at(point)} ${at(index === all.length - 1 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
  });
  return `M${at(points[0])}${bends.join('')}`;
}

export const ARROWHEAD = element(
  'marker',
  {
    id: 'head',
    viewBox: '0 0 10 10',
    refX: 8,
    refY: 5,
    markerWidth: 11,
    markerHeight: 11,
    markerUnits: 'userSpaceOnUse',
    orient: 'auto',
  },
  element('path', { d: 'M0,0L10,5L0,10z', fill: '#444' }),
);

export function drawDependencies(
  parts: readonly Part[],
  arrows: readonly Dependency[],
  colourOf: Colouring,
): { drawing: Markup[]; width: number; height: number } {
  // Numbers stand for the parts, since the library keeps its nodes in a plain object.
  const idOf = (path: string): string => String(parts.findIndex((part) => part.path === path));
  const linked = parts.filter(({ path }) => arrows.some(({ from, to }) => from === path || to === path));
  // Parts in one folder show their sizes. Others need their folders, to be told apart.
  const areSiblings = linked.every(({ path }) => folderOf(path) === folderOf(linked[0].path));
  const captionOf = ({ path, isFolder, bytes }: Part): [name: string, below: string] => [
    fitted(`${path.split('/').at(-1)}${isFolder ? '/' : ''}`, MAX_LABEL_WIDTH),
    areSiblings || !path.includes('/') ? sizeOf(bytes) : `in ${fitted(folderOf(path), MAX_FOLDER_WIDTH, 'start')}/`,
  ];
  const graph = new Graph().setGraph({
    nodesep: 12,
    edgesep: 10,
    ranksep: 62,
    marginx: 2,
    marginy: 2,
    acyclicer: 'greedy',
  });
  for (const part of linked) {
    const width = Math.max(...captionOf(part).map(widthOf)) + 14;
    graph.setNode(idOf(part.path), { width, height: NODE_HEIGHT });
  }
  const thicknessOf = ({ uses }: Dependency): number => 1 + 4 * Math.sqrt(uses / arrows[0].uses);
  for (const arrow of arrows)
    graph.setEdge(idOf(arrow.from), idOf(arrow.to), { weight: Math.round(thicknessOf(arrow)) });
  layout(graph);

  function routeOf({ from, to }: Dependency): Point[] {
    const between: Point[] = graph.edge(idOf(from), idOf(to)).points.slice(1, -1);
    return [portOf(graph.node(idOf(from)), between[0]), ...between, portOf(graph.node(idOf(to)), between.at(-1)!)];
  }
  const lines = arrows.map((arrow) =>
    element(
      'path',
      {
        d: curveAlong(routeOf(arrow)),
        class: 'arrow',
        stroke: colourOf(arrow.from)![3],
        'stroke-width': thicknessOf(arrow),
      },
      tooltip(`${arrow.from} uses ${arrow.to}: ${counted(arrow.uses, 'use')}`),
    ),
  );
  const boxes = linked.map((part) => {
    const { x, y, width, height } = graph.node(idOf(part.path));
    const [name, below] = captionOf(part);
    const [, , medium, dark] = colourOf(part.path)!;
    return element(
      'g',
      { 'text-anchor': 'middle' },
      tooltip(part.path),
      element('rect', { x: x - width / 2, y: y - height / 2, width, height, rx: 5, fill: medium, stroke: dark }),
      element('text', { x, y: y - 2, class: 'strong' }, name),
      element('text', { x, y: y + 12, class: 'minor' }, below),
    );
  });
  const { width, height } = graph.graph();
  return { drawing: [...lines, ...boxes], width, height };
}
