// The functions that a library of template tags offers under their own names, as in Django:
//
//   {% load cards %}   {% card_sleep child %}   {{ nap|duration }}      from `templatetags/cards.py`
import { definitionsNamed, Memo, perSnapshot, textAt } from '../lookup.ts';
import { stemOf } from '../paths.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, Kind } from '../scan/format.ts';
import { isCalledMention, Reading, readingOf } from '../scan/mentions/reading.ts';
import type { Snapshot } from '../snapshot.ts';

const LOAD = /\{%\s*load\s([^%]*)%\}/g;
const REMEMBERED_FILES = 64;

const texts = perSnapshot(() => new Memo<string, { lines: string[]; libraries: string[] }>(REMEMBERED_FILES));

/** A file's lines, and the libraries that it loads whole. */
const textOf = (snapshot: Snapshot, path: string) =>
  texts(snapshot).get(path, () => {
    const text = textAt(snapshot, path);
    const loads = [...text.matchAll(LOAD)].filter(([, words]) => !/\sfrom\s/.test(words));
    return { lines: text.split('\n'), libraries: loads.flatMap(([, words]) => words.split(/\s+/)) };
  });

/** The one function that a tag or a filter surely runs, if the template loads its library. */
export function tagFunctionOf(snapshot: Snapshot, use: Occurrence): Definition[] {
  const { file, line } = use;
  if (!file.language.page && !file.language.prose) return [];
  const name = file.nameAt(use.nameRef);
  const isFilter = readingOf(use) === Reading.Lookup && isCalledMention(use);
  if (!isFilter && readingOf(use) !== Reading.Expression) return [];
  const { lines, libraries } = textOf(snapshot, file.path);
  // Looking a name up reads every file that defines it.
  if (libraries.length === 0) return [];
  const offered = definitionsNamed(snapshot, name).filter((each) => {
    const tags = each.file.language.frameworks?.templateTags;
    if (!tags?.files.test(each.file.path) || each.kind !== Kind.Function || !each.has(Flag.Decorated)) return false;
    const decorators = textOf(snapshot, each.file.path)
      .lines.slice(each.firstLine - 1, each.line - 1)
      .join('\n');
    return (isFilter ? tags.filter : tags.tag).test(decorators) && !/\bname\s*=/.test(decorators);
  });
  if (offered.length === 0) return [];
  // The facts do not tell a tag from a variable, so each place of the name on the line must be a tag's.
  const leads = lines[line - 1].split(new RegExp(`\\b${name}\\b`)).slice(0, -1);
  if (!isFilter && !leads.every((lead) => /\{%\s*$/.test(lead))) return [];
  const loaded = offered.filter((each) => libraries.includes(stemOf(each.file.path)));
  return loaded.length === 1 ? loaded : [];
}
