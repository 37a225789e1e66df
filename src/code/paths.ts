// Paths inside a project: relative to its root, with forward slashes. The root itself is the empty path.

export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));
export const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const below = (folder: string, name: string): string => (folder === '' ? name : `${folder}/${name}`);
