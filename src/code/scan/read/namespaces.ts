// What a file says of packages, namespaces and modules: its own, their full names, and where their files are.
import { member, node } from '../evidence/nodes.ts';
import { moduleNamed, pathRoot } from '../evidence/words.ts';
import { ANY_PACKAGE, Flag, isType, Kind, Op, Role } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { internText, keepName, nameText } from '../lex/names.ts';
import { endsOperand, isAccess, isWord, kind, name, partner, source, start, startsLine, Tok } from '../lex/tokens.ts';
import { define, defineSpelled, definitions, type Draft, drafts } from './drafts.ts';
import { Note, note, setRole } from './notes.ts';
import { pathEnd, pathStart, stringText } from './shapes.ts';

function wordsBetween(first: number, last: number): string[] {
  const words: string[] = [];
  for (let token = first; token <= last; token += 2) words.push(nameText(name[token]));
  return words;
}

/** `package a.b` names the draft that stands for the file. */
export function readPackage(keyword: number): void {
  if (!isWord(kind[keyword + 1])) return;
  const last = pathEnd(keyword + 1);
  for (let token = keyword + 1; token <= last; token += 2) setRole(token, Role.Import);
  const path = wordsBetween(keyword + 1, last).join('/');
  const before = drafts[0].name === 0 ? undefined : nameText(drafts[0].name);
  // A second one goes on from the first in Scala, and starts afresh in PHP.
  const next = rules.flatNamespaces ? ANY_PACKAGE : `${before}/${path}`;
  drafts[0].name = keepName(internText(before === undefined ? path : next));
}

/** `declare global { ... }`, and `declare module 'name' { ... }`, which keeps the quotes in its name. */
export function readAmbientBlock(modifier: number): void {
  const isGlobal = kind[modifier + 1] === Tok.Name;
  const word = isGlobal ? modifier + 1 : modifier + 2;
  if (kind[word + 1] !== Tok.OpenBrace || (!isGlobal && kind[word] !== Tok.String)) return;
  if (nameText(name[modifier]) !== 'declare') return;
  const last = partner[word + 1];
  const draft = isGlobal
    ? define(Kind.Module, word, last)
    : defineSpelled(Kind.Module, `'${stringText(word)}'`, word, last);
  note[modifier + 1] |= Note.Handled;
  note[(draft.body = word + 1)] |= Note.Block;
}

/** `namespace name = a::b;` */
export function readNamespaceAlias(keyword: number): Draft {
  const first = kind[keyword + 3] === Tok.Scope ? keyword + 4 : keyword + 3;
  const last = pathEnd(first);
  const draft = define(Kind.Import, keyword + 1, last);
  draft.type = () => {
    let path = pathRoot(first);
    for (let token = first + 2; token <= last; token += 2) path = member(path, name[token]);
    return path;
  };
  return draft;
}

/** The words before the last of `namespace A.B.C`. A path that starts at the top keeps its slash. */
function readPrefix(draft: Draft): void {
  const { nameToken } = draft;
  if (!isAccess(kind[nameToken - 1])) return;
  // In `class ::A::B`, the keyword is no part of the path.
  let first = pathStart(nameToken);
  if (kind[first] !== Tok.Name && !endsOperand(kind[first])) first += 2;
  const prefix = (isAccess(kind[first - 1]) ? '/' : '') + wordsBetween(first, nameToken - 2).join('/');
  draft.type = () => node(Op.Module, keepName(internText(prefix)), 0);
}

/** `mod name;` stands for a file, which `#[path = "..."]` may name. */
function readModuleFile(draft: Draft): void {
  if (kind[draft.nameToken + 1] === Tok.Semicolon) draft.flags |= Flag.Bodiless;
  const attributes = source.toString('utf8', start[draft.first], start[draft.nameToken]);
  const path = /^\s*#\[\s*path\s*=\s*"([^"]*)"/m.exec(attributes.replaceAll(']', ']\n'))?.[1];
  if (path !== undefined) draft.type = () => moduleNamed(path);
}

/** Runs after the walk, when all definitions are known. */
export function finishNamespaces(): void {
  if (!rules.nestedNamespaces && !rules.relativeModules) return;
  for (const draft of definitions) {
    const { nameToken } = draft;
    if (draft.kind === Kind.Module && rules.relativeModules) readModuleFile(draft);
    else if (
      draft.kind === Kind.Module ||
      (isType(draft.kind) && draft.kind !== Kind.Type && nameToken !== draft.first)
    )
      readPrefix(draft);
    // What an `inline namespace` holds is found without its name, and what an `enum class` holds is not.
    if (
      draft.kind === Kind.Module &&
      kind[nameToken - 2] === Tok.Modifier &&
      !startsLine(nameToken - 1) &&
      !rules.relativeModules
    )
      draft.flags |= Flag.Default;
    if (draft.kind === Kind.Enum) {
      const isScoped = kind[nameToken - 1] === Tok.Class || kind[nameToken - 1] === Tok.Struct;
      draft.flags = isScoped ? draft.flags | Flag.Static : draft.flags & ~Flag.Static;
    }
  }
}
