// Extensions that a file has to import, as Kotlin's are. The imports then tell what a value's type does not.
import { definitionsNamed, filesWith, idOf, Memo, perSnapshot } from '../lookup.ts';
import { below } from '../paths.ts';
import type { Definition, FileFacts } from '../scan/facts.ts';
import { Role, WILDCARD } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { areRelated } from './conventions.ts';
import { writtenPathOf } from './namespace-paths.ts';

/** Whether it is an extension at the top of a file, which `user` would have to import and does not. */
export function isUnimportedExtension({ file, name, parent, ownerRef }: Definition, user: FileFacts): boolean {
  const { extensionsInSight } = user.language;
  if (extensionsInSight === undefined || file.language !== user.language || ownerRef === 0 || parent !== undefined)
    return false;
  const home = file.packageName ?? '';
  if (home === (user.packageName ?? '') || extensionsInSight.test(home)) return false;
  const imports = [name, WILDCARD].flatMap((word) => user.occurrences(word)).filter(({ role }) => role === Role.Import);
  return !imports.some(
    ({ scope }) => scope !== 0 && [home, below(home, name)].includes(writtenPathOf(user.definition(scope)!)!),
  );
}

const onlyMeanings = perSnapshot(() => new Memo<string, boolean>());

/**
 * Whether each file that uses an extension's name has it in sight, and some import it. A library's member of that name
 * would be used without the import too.
 */
export function isOnlyMeaning(snapshot: Snapshot, extension: Definition): boolean {
  const { name, parent, ownerRef, file: home } = extension;
  if (home.language.extensionsInSight === undefined || parent !== undefined || ownerRef === 0) return false;
  return onlyMeanings(snapshot).get(idOf(extension), () => {
    const namesakes = definitionsNamed(snapshot, name).filter((each) => areRelated(each.file.language, home.language));
    const users = filesWith(snapshot, name, NameMark.Called | NameMark.Used).filter(
      ({ language }) => language === home.language,
    );
    const importsOf = (user: FileFacts): number =>
      user.occurrences(name).filter(({ role }) => role === Role.Import).length;
    return (
      namesakes.length === 1 &&
      users.some((user) => importsOf(user) === 1) &&
      users.every((user) => importsOf(user) <= 1 && !isUnimportedExtension(extension, user))
    );
  });
}
