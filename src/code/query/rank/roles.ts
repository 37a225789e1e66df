// Tests and documents tell of a fault in the same words as its report does, so they would crowd out the code that has
// it. Each role is therefore ranked by itself.
import { isTestPath } from '../../graph/test-code.ts';
import type { IndexedFile, Snapshot } from '../../snapshot.ts';
import { isNamedAsCode } from '../code-names.ts';

/** `other` is documents, settings, and code that is generated or belongs to someone else. */
export const ROLES = ['product', 'test', 'other'] as const;
export type FileRole = (typeof ROLES)[number];

const BESIDE_THE_PRODUCT =
  /(?:^|\/)(?:docs?|documentation|vendor|third[_-]?party|node_modules|dist|fuzz|samples|demos?|test[_-]?utils?)\/|\.pb\.\w+$|_pb2\.py$|[._]generated\.\w+$|-\d+\.\d+\.\d+\.js$/i;

/** Among the `other` files, those that are written to be read. */
export const isDocument = (path: string): boolean =>
  /\.(?:mdx?|markdown|rst|txt|a(?:scii)?doc|org|pod|rdoc|tex|html?|\d)$|(?:^|\/)[A-Z]+$/.test(path);

const TOOLING =
  /\.(?:sh|bash|zsh|fish|ps1|bat|cmd|cmake|mk|gradle|kts|m4|nix)$|(?:^|\/)(?:build\.rs|setup\.py|conanfile\.py|[\w.-]*\.config\.\w+)$|^(?:scripts?|tools|ci)\/|(?:^|\/)(?:\.\w+|[mM]igrat(?:e|ions))\//;

/** Among the `product` files, those that build, ship or migrate it. They speak of all its parts, and are none. */
export const isTooling = (path: string): boolean => TOOLING.test(path);

const roles = new WeakMap<IndexedFile, FileRole>();

export function roleOf(snapshot: Snapshot, file: IndexedFile): FileRole {
  let role = roles.get(file);
  if (role === undefined) {
    const { path } = file;
    // Only its first line tells the language of a script with no ending.
    const isCode = /\.[^/]*$/.test(path)
      ? isNamedAsCode(path)
      : /(?:^|\/)[a-z][^/]*$/.test(path) && !snapshot.facts(file).language.prose;
    role = isCode && isTestPath(path) ? 'test' : isCode && !BESIDE_THE_PRODUCT.test(path) ? 'product' : 'other';
    roles.set(file, role);
  }
  return role;
}
