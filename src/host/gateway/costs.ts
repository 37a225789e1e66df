// What each server and tool takes of an agent's context, and how it is used, so that a user sees what to hide.
import type { ToolCost } from '../wire/control.ts';
import { toJson } from '../wire/json.ts';
import type { Tool } from '../wire/mcp.ts';
import { guidanceOf } from './briefing.ts';
import type { NameTable } from './name-table.ts';
import type { Member } from './roster.ts';
import type { View } from './view.ts';

/** A table lasts until a list changes, while the page asks every second. */
const bytesByTable = new WeakMap<NameTable<Tool>, Map<string, Map<string, number>>>();

/** By server and tool: the size of each entry of the list that an agent gets. */
function listedBytes({ tools }: View): Map<string, Map<string, number>> {
  if (!bytesByTable.has(tools)) {
    const byServer = new Map<string, Map<string, number>>();
    for (const { member, item, name } of tools.routes) {
      const bytes = Buffer.byteLength(toJson({ ...item, name, execution: undefined }));
      byServer.set(member.name, (byServer.get(member.name) ?? new Map()).set(item.name, bytes));
    }
    bytesByTable.set(tools, byServer);
  }
  return bytesByTable.get(tools)!;
}

const sum = (numbers: Iterable<number>) => [...numbers].reduce((total, each) => total + each, 0);

/** By the name of each server whose tools are known. */
export function contextCosts(view: View): Map<string, { contextBytes: number; contextShare: number }> {
  const known = view.roster.members.filter(({ upstream }) => upstream.catalog.lists.tools);
  const sizes = known.map(
    (member) => sum(listedBytes(view).get(member.name)?.values() ?? []) + Buffer.byteLength(guidanceOf(member) ?? ''),
  );
  const total = sum(sizes) || 1;
  return new Map(
    sizes.map((contextBytes, index) => [
      known[index].name,
      { contextBytes, contextShare: Math.round((100 * contextBytes) / total) },
    ]),
  );
}

export function toolCosts(view: View, { name: server, tag, upstream }: Member): ToolCost[] {
  const bytes = listedBytes(view).get(server);
  return (upstream.catalog.lists.tools ?? []).map(({ name }) => ({
    name,
    bytes: bytes?.get(name) ?? 0,
    ...view.roster.pool.usage.of(tag, name),
  }));
}
