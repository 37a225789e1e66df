// Components that are whole files: `user-card.vue` is `UserCard`. No word in the file defines one, so no facts have it.
import { languageOf } from '../languages/choose.ts';
import { folderOf, lastPart, stemOf } from '../paths.ts';
import { projectFor } from '../project/project.ts';
import { Definition, type FileFacts, type Occurrence } from '../scan/facts.ts';
import { DEFAULT_EXPORT, Flag, hasReceiver, Kind, type KindName, Role } from '../scan/format.ts';
import { moduleKey } from '../scan/keys.ts';
import { isCalledMention, Reading, readingOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';
import { byPath } from '../store/record.ts';
import { areRelated } from './conventions.ts';
import { importOf } from './imports.ts';
import type { Resolver } from './resolver.ts';
import type { Verdict } from './verdict.ts';

/** `Card.story.vue` only shows the component `Card`. */
const isComponentPath = (path: string): boolean =>
  Boolean(languageOf(path, new Uint8Array()).isComponent) && !/\.(?:stor(?:y|ies)|test|spec)\.\w+$/.test(path);

export class FileComponent extends Definition {
  override get kindName(): KindName {
    return 'component';
  }
}

const asTag = (stem: string): string => stem.replace(/(?:^|[-_])(\w)/g, (_, letter: string) => letter.toUpperCase());

const nameOf = (path: string): string => asTag(stemOf(path) === 'index' ? lastPart(folderOf(path)) : stemOf(path));

/** The component that a file is, if it is one. */
export const componentsIn = (file: FileFacts): FileComponent[] =>
  isComponentPath(file.path) ? [new FileComponent(file, 0, nameOf(file.path), Kind.Variable, Flag.Exported, 1)] : [];

export function componentsNamed(snapshot: Snapshot, name: string): FileComponent[] {
  if (!/^[A-Z][a-z]/.test(name)) return [];
  const words = name.split(/(?=[A-Z])/).map((word) => word.toLowerCase());
  const stems = new Set([name, words.join('-'), words.join('_'), name[0].toLowerCase() + name.slice(1)]);
  const files = new Set([...stems].flatMap((stem) => snapshot.postings(moduleKey(stem)).map(({ file }) => file)));
  return [...files]
    .filter(({ path }) => nameOf(path) === name && isComponentPath(path))
    .sort(byPath)
    .flatMap((file) => componentsIn(snapshot.facts(file)));
}

/** Whether a use means one of these components. One that no import explains may be registered, or loaded late. */
export function judgeComponent(resolver: Resolver, use: Occurrence, wanted: Definition[]): Verdict {
  const { file, role } = use;
  if (!areRelated(file.language, wanted[0].file.language)) return 'other';
  if (role === Role.Mention && readingOf(use) === Reading.Word && !isCalledMention(use)) return 'other';
  const bindings = hasReceiver(role) || role === Role.Key ? [] : file.definitionsNamed(file.nameAt(use.nameRef));
  const imported = bindings.flatMap((binding) => importOf(binding) ?? []).at(0);
  const found = imported && projectFor(resolver.snapshot).resolve(imported.specifier, file);
  if (found !== undefined && found.is !== 'nothing') {
    if (found.is !== 'files') return 'other';
    if (imported!.taken === DEFAULT_EXPORT) {
      if (wanted.some((each) => found.paths.includes(each.file.path))) return 'sure';
      if (found.paths.every(isComponentPath)) return 'other';
    }
  }
  const { targets } = resolver.resolve(use);
  const mayHoldIt = ({ kind }: Definition): boolean => kind >= Kind.Field;
  return targets.length === 0 || targets.some(mayHoldIt) ? 'unsure' : 'other';
}
