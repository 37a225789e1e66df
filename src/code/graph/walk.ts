// The one walk over the use graph: from roots, in a direction, under a policy. Nearer nodes come first and, among
// equally near ones, those that sure edges lead to.

export type EdgeKind = 'call' | 'reference' | 'import' | 'dispatch' | 'mention' | 'callback' | 'message';

export interface Edge<Node> {
  kind: EdgeKind;
  isSure: boolean;
  /** Its far end, as seen in the direction of the walk. */
  to: Node;
}

export interface Direction<Node, Link> {
  edgesOf(node: Node): Iterable<Link>;
  /** Equal for the same node. */
  idOf(node: Node): unknown;
}

export interface Step<Node, Link> {
  node: Node;
  /** The edge that led here, and the step before. A root has neither. */
  edge?: Link;
  from?: Step<Node, Link>;
  distance: number;
  /** Every edge on the way was sure. */
  isSure: boolean;
}

export interface Policy<Node, Link> {
  /** Is told of each node once, and says whether to go on from it. */
  enters?(step: Step<Node, Link>): boolean;
  /** Is shown every edge of a node that was entered, those to known nodes too. */
  follows?(edge: Link, from: Step<Node, Link>): boolean;
  /** A whole number, 0 or more. The default is 1. */
  lengthOf?(edge: Link, from: Step<Node, Link>): number;
}

export function walk<Node, Link extends Edge<Node>>(
  roots: Iterable<Node>,
  direction: Direction<Node, Link>,
  policy: Policy<Node, Link>,
): void {
  const seen = new Set<unknown>();
  // One queue for the sure steps at each distance, and after it one for the others.
  const queues: (Step<Node, Link>[] | undefined)[] = [
    Array.from(roots, (node) => ({ node, distance: 0, isSure: true })),
  ];
  for (let rank = 0; rank < queues.length; queues[rank++] = undefined) {
    for (const from of queues[rank] ?? []) {
      if (seen.size === seen.add(direction.idOf(from.node)).size || policy.enters?.(from) === false) continue;
      for (const edge of direction.edgesOf(from.node)) {
        if (policy.follows?.(edge, from) === false || seen.has(direction.idOf(edge.to))) continue;
        const distance = from.distance + (policy.lengthOf?.(edge, from) ?? 1);
        const isSure = from.isSure && edge.isSure;
        (queues[distance * 2 + Number(!isSure)] ??= []).push({ node: edge.to, edge, from, distance, isSure });
      }
    }
  }
}
