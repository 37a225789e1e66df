// Imports and re-exports. Each name that one brings in is a definition whose evidence leads to the other module.
import { member, node } from '../evidence/nodes.ts';
import { typeIn } from '../evidence/types.ts';
import { valueIn } from '../evidence/values.ts';
import { moduleNamed, pathRoot } from '../evidence/words.ts';
import { DEFAULT_EXPORT, Flag, GLOBAL_SCOPE, Kind, Op, Role, WILDCARD } from '../format.ts';
import { rules } from '../lex/dialect.ts';
import { internText, keepName, nameText } from '../lex/names.ts';
import {
  isAccess,
  isDeclaring,
  isModifier,
  isOpener,
  isWord,
  kind,
  name,
  partner,
  source,
  start,
  startsLine,
  Tok,
} from '../lex/tokens.ts';
import { define, defineSpelled, definitions, type Draft, type Evidence } from './drafts.ts';
import { binding, Note, note, setRole } from './notes.ts';
import { find, pathEnd, skip, startsStatement, statementEnd, stringText } from './shapes.ts';
import { readNamedType } from './types.ts';

const MAX_GROUP_DEPTH = 16;
const MAX_PATH_TOKENS = 64;

/** Names that `export { name }` makes public. */
const exportedNames = new Set<number>();

interface Source {
  /** What the names are taken from, or nothing while the path has not begun. */
  module: Evidence | undefined;
  flags: number;
  /** A bare name outside braces stands for the module's default export. */
  hasDefault: boolean;
  /** The names are this file's own, being exported. */
  isOwn: boolean;
  /** The first word of the statement. */
  keyword: number;
}

function bind(token: number, evidence: Evidence, { flags, keyword }: Source, spelled?: string): Draft {
  const draft =
    spelled === undefined ? define(Kind.Import, token, token) : defineSpelled(Kind.Import, spelled, token, token);
  draft.type = evidence;
  draft.flags = flags;
  // The words of its path are found by the lines that it spans.
  if (!rules.explicitExports && !rules.indented && !rules.importBindsLast) draft.first = keyword;
  return draft;
}

/** The name by which code refers to the package at `path`. */
function packageName(path: string): string {
  return path.replace(/[/.]v\d+$/, '').replace(/^.*[/-]/, '');
}

function readStringItem(from: number, token: number, to: number, origin: Source): void {
  const path = stringText(token);
  const module = (): number => moduleNamed(path);
  const alias =
    kind[token + 1] === Tok.As && token + 2 < to
      ? token + 2
      : token > from && kind[token - 1] === Tok.Name
        ? token - 1
        : 0;
  if (alias !== 0) bind(alias, module, origin);
  else bind(token, module, origin, rules.importBindsLast && token === from ? packageName(path) : WILDCARD);
}

/** Extends `module` by the word at `token`. */
function step(module: Evidence | undefined, token: number, origin: Source): Evidence {
  const id = name[token];
  if (module !== undefined) return () => member(module(), id);
  if (rules.importBindsAll && kind[token + 1] === Tok.Scope) return () => moduleNamed(GLOBAL_SCOPE);
  const root = origin.isOwn ? node(Op.Name, keepName(id), 0) : pathRoot(token);
  return () => root;
}

/** The members of a companion object are read as those of its class. */
const isCompanion = (token: number): boolean =>
  rules.keywordMembers &&
  kind[token + 1] === Tok.Dot &&
  kind[token - 1] === Tok.Dot &&
  nameText(name[token]) === 'Companion';

function readItem(from: number, to: number, origin: Source, depth: number): void {
  const text = find(Tok.String, from, to);
  if (text < to && origin.module === undefined) return readStringItem(from, text, to, origin);
  let token = from;
  let isWildcard = false;
  let isStatic = false;
  for (
    ;
    token + 1 < to &&
    (isModifier(kind[token]) ||
      isDeclaring(kind[token]) ||
      (kind[token] === Tok.Reserved && isWord(kind[token + 1]))) &&
    kind[token + 1] !== Tok.As &&
    !isAccess(kind[token + 1]);
    token++
  ) {
    isWildcard ||= kind[token] === Tok.Module || kind[token] === Tok.Enum;
    isStatic ||= kind[token] === Tok.Static;
    note[token] |= Note.Handled;
  }
  let { module } = origin;
  let word = 0;
  const first = token;
  for (; token < to && token < first + MAX_PATH_TOKENS && (word === 0 || kind[token] !== Tok.As); token++) {
    const tok: Tok = kind[token];
    if (isOpener(tok)) return readItems(token + 1, partner[token], { ...origin, module, hasDefault: false }, depth + 1);
    if (
      tok === Tok.Star ||
      ((token > first || depth > 0) && token + 1 === to && tok === Tok.Name && nameText(name[token]) === '_')
    ) {
      if (module !== undefined)
        bind(
          kind[token + 1] === Tok.As ? token + 2 : token,
          module,
          origin,
          kind[token + 1] === Tok.As ? undefined : WILDCARD,
        );
      return;
    }
    if (!isWord(tok)) continue;
    if (tok === Tok.Self && module !== undefined && token === first) {
      // `a::b::{self}` brings in `b`.
      let group = token;
      while (group > 1 && kind[group] !== Tok.OpenBrace) group--;
      name[token] = name[group - 2];
    } else if (!isCompanion(token)) {
      module = step(module, token, origin);
    }
    if (tok === Tok.Name || !isAccess(kind[token + 1])) setRole((word = token), Role.Import);
  }
  if (module === undefined || word === 0) return;
  if (origin.hasDefault) {
    const whole = origin.module!;
    bind(word, () => member(whole(), internText(DEFAULT_EXPORT)), origin);
  } else if (token + 1 < to && isWord(kind[token + 1])) {
    bind(token + 1, module, origin);
    binding[word] = binding[token + 1];
  } else if (isWildcard || rules.importBindsAll) {
    const draft = bind(rules.importBindsAll ? origin.keyword : first - 1, module, origin, WILDCARD);
    draft.last = word;
    if (isStatic) draft.flags |= Flag.Static;
  } else if (origin.isOwn) {
    exportedNames.add(name[word]);
  } else if (rules.importBindsRoot && origin.module === undefined) {
    bind(first, step(undefined, first, origin), origin);
  } else {
    bind(word, module, origin);
  }
}

function readItems(from: number, to: number, origin: Source, depth: number): void {
  for (let item = from; item < to && depth < MAX_GROUP_DEPTH;) {
    let end = skip(item);
    while (
      end < to &&
      kind[end] !== Tok.Comma &&
      kind[end] !== Tok.Semicolon &&
      !(rules.importBindsLast && startsLine(end))
    )
      end = skip(end);
    readItem(item, Math.min(end, to), origin, depth);
    item = kind[end] === Tok.Comma || kind[end] === Tok.Semicolon ? end + 1 : end;
  }
}

function readClause(keyword: number, flags: number, isExport: boolean): void {
  const end = statementEnd(keyword);
  const from = find(Tok.From, keyword, end);
  if (kind[from + 1] !== Tok.String || from === end) {
    return readItems(keyword + 1, end, { module: undefined, flags, hasDefault: false, isOwn: isExport, keyword }, 0);
  }
  const path = stringText(from + 1);
  readItems(
    keyword + 1,
    from,
    { module: () => moduleNamed(path), flags, hasDefault: !isExport, isOwn: false, keyword },
    0,
  );
}

export function readImport(keyword: number): void {
  const next: Tok = kind[keyword + 1];
  const isValue = next === Tok.Dot || next === Tok.OpenParen;
  if ((isValue && !rules.importBindsLast) || next === Tok.Colon || next === Tok.Less) return;
  const previous = kind[keyword - 1] === Tok.CloseParen ? partner[keyword - 1] - 1 : keyword - 1;
  // `global using` holds in every file of its project.
  const isShared = kind[previous] === Tok.Exported || (rules.importBindsAll && kind[previous] === Tok.Name);
  const flags = isShared ? Flag.Exported : 0;
  if (next !== Tok.Name || kind[keyword + 2] !== Tok.Assign) return readClause(keyword, flags, false);
  if (rules.importBindsAll || rules.explicitExports) readAlias(keyword, flags);
  else if (rules.typeBefore) readNamedType(keyword, keyword + 1);
}

/** `using Name = A.B;` and `import name = require('module')` give a name only to their file. */
function readAlias(keyword: number, flags: number): void {
  const [from, to] = [keyword + 3, statementEnd(keyword + 3)];
  const origin: Source = { module: undefined, flags, hasDefault: false, isOwn: rules.explicitExports, keyword };
  note[keyword + 2] |= Note.Handled;
  if (kind[from] !== Tok.Name || pathEnd(from) !== to - 1)
    return void bind(keyword + 1, () => (rules.typeBefore ? typeIn(from, to) : valueIn(from, to)), origin);
  let module: Evidence | undefined;
  for (let token = from; token < to; token += 2) {
    module = step(module, token, origin);
    if (token + 1 === to || !rules.explicitExports) setRole(token, Role.Import);
  }
  bind(keyword + 1, module!, origin).last = to - 1;
  binding[to - 1] = binding[keyword + 1];
}

/** `extern crate name as other;` */
export function readExternCrate(modifier: number): void {
  const word = modifier + 1;
  const end: Tok = kind[word + 2];
  if (kind[word] !== Tok.Name || (end !== Tok.As && end !== Tok.Semicolon) || nameText(name[word]) !== 'crate') return;
  setRole(word, Role.Import);
  readClause(word, kind[modifier - 1] === Tok.Exported ? Flag.Exported : 0, false);
}

/** `export { a as b }` and `export * from 'module'` */
export function readExport(keyword: number): void {
  const first: Tok = kind[kind[keyword + 1] === Tok.Type ? keyword + 2 : keyword + 1];
  if (first === Tok.OpenBrace || first === Tok.Star) readClause(keyword, Flag.Exported, true);
}

/** `from ..package.module import names` */
export function readFromImport(keyword: number): void {
  if (!startsStatement(keyword) && kind[keyword - 1] !== Tok.Colon) return;
  const end = statementEnd(keyword);
  const split = find(Tok.Import, keyword, end);
  if (split === end) return;
  note[split] |= Note.Handled;
  for (let token = keyword + 1; token < split; token++) if (isWord(kind[token])) setRole(token, Role.Import);
  const [, dots, rest] = /^(\.*)(.*)$/s.exec(
    source.toString('utf8', start[keyword + 1], start[split]).replace(/[\s\\]/g, ''),
  )!;
  const path = (dots.length === 1 ? './' : '../'.repeat(Math.max(dots.length - 1, 0))) + rest.replaceAll('.', '/');
  readItems(split + 1, end, { module: () => moduleNamed(path), flags: 0, hasDefault: false, isOwn: false, keyword }, 0);
}

/** `#include "header"` shows all that the header holds. */
export function readInclude(text: number): void {
  const path = stringText(text);
  bind(
    text,
    () => moduleNamed(path),
    { module: undefined, flags: Flag.Exported, hasDefault: false, isOwn: false, keyword: text },
    WILDCARD,
  );
}

/** Marks what `export { name }` names, once the walk has found all definitions. */
export function finishExports(): void {
  if (exportedNames.size === 0) return;
  for (const draft of definitions)
    if (exportedNames.has(draft.name) && draft.parent!.number === 0) draft.flags |= Flag.Exported;
  exportedNames.clear();
}

/** A scan that was given up may have left some. */
export function resetExports(): void {
  if (exportedNames.size > 0) exportedNames.clear();
}
