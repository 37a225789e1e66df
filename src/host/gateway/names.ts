import { createHash } from 'node:crypto';

/** Agents put a prefix of their own in front, and drop or rename a tool whose name then passes 60 or 64. */
const LONGEST_NAME = 50;
const HASH_LENGTH = 8;
const SERVER_PART_WHEN_CUT = 16;

const plain = (text: string) => text.replace(/[^A-Za-z0-9_]/g, '_');

export const fullName = (server: string, name: string) => `${server}__${name}`;

/** What a user may write for a name that had to be changed: as the server spells it, and uncut. */
export const aliasesOf = (server: string, name: string) => [fullName(server, name), plain(fullName(server, name))];

/** Whether an exposed name may be one of this server's. Only a table can say that it is. */
export function mayBelongTo(server: string, exposed: string): boolean {
  return plain(exposed).startsWith(plain(fullName(server, '')).slice(0, SERVER_PART_WHEN_CUT));
}

function hashedName(server: string, name: string): string {
  const hash = createHash('sha256')
    .update(JSON.stringify([server, name]))
    .digest('hex')
    .slice(0, HASH_LENGTH);
  const room = LONGEST_NAME - HASH_LENGTH - 1;
  // The tool's own name tells a model more than the server's, so the server's is cut first.
  const serverPart = server.slice(0, Math.max(SERVER_PART_WHEN_CUT, room - name.length - 2));
  return `${plain(fullName(serverPart, name)).slice(0, room)}_${hash}`;
}

/**
 * `SERVER__NAME` for each pair, in letters, digits and `_`. A name that is too long gets a hash of the pair. So do all
 * that clash, so that neither the start order nor a server that is added later can make a name mean something else.
 */
export function exposedNames(pairs: readonly (readonly [server: string, name: string])[]): string[] {
  const wished = pairs.map(([server, name]) => plain(fullName(server, name)));
  const claims = new Map<string, number>();
  for (const name of wished) claims.set(name, (claims.get(name) ?? 0) + 1);
  return wished.map((name, index) =>
    name.length <= LONGEST_NAME && claims.get(name) === 1 ? name : hashedName(...pairs[index]),
  );
}

/** One of a server's tools, as a person types it: in either spelling, and with or without the server in front. */
export function findAsTyped<Item extends { name: string }>(server: string, items: readonly Item[], typed: string) {
  const exposed = exposedNames(items.map(({ name }) => [server, name]));
  return (
    items.find(({ name }) => name === typed) ??
    items.find(({ name }) => fullName(server, name) === typed) ??
    items.find((_, index) => [typed, plain(fullName(server, typed))].includes(exposed[index]))
  );
}
