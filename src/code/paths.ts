// Paths inside a project: relative to its root, with forward slashes. The root itself is the empty path.
import { posix } from 'node:path';

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));
export const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const below = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);

/** A folder and each one above it, up to the root. */
export function foldersAbove(folder: string): string[] {
  const folders = [folder];
  for (let each = folder; each !== '';) folders.push((each = folderOf(each)));
  return folders;
}

/** Whether `path` is `folder` or lies anywhere below it. */
export const isWithin = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

/** The same for a filter as a user types it: `./src/`, or nothing for all. */
export const isUnder = (path: string, filter = ''): boolean =>
  filter === '' || isWithin(path, filter.replace(/^\.\/?(?=$|[^.\w])|^\.\/|\/$/g, ''));

/** Where a path that is written in `folder` leads. One that leaves the project starts with `..`. */
export const joined = (folder: string, written: string): string =>
  posix.join(folder || '.', written.replaceAll('\\', '/')).replace(/^\.\/?$|\/$/, '');

export const relativeTo = (folder: string, path: string): string => posix.relative(`/${folder}`, `/${path}`);

/** Those of `items` that share the most folders with `path`. */
export function nearestTo<Item>(path: string, items: Item[], pathOf: (item: Item) => string): Item[] {
  for (const folder of items.length > 1 ? foldersAbove(folderOf(path)) : []) {
    const inside = items.filter((item) => isWithin(pathOf(item), folder));
    if (inside.length > 0) return inside;
  }
  return items;
}

/** A file's name without any of its endings. */
export const stemOf = (path: string): string => lastPart(path).replace(/(?<=.)\..*$/, '');
export const withoutEnding = (path: string): string => path.replace(/(?<=[^/.])(\.d)?\.\w+$/, '');
export const endsWithPath = (path: string, ending: string): boolean => path === ending || path.endsWith(`/${ending}`);
