// Evidence from a single word: a local, a free name, the receiver, a module.
import { finishKey, nameKey, NameMark } from '../keys.ts';
import { GLOBAL_SCOPE, importerMark, Op, OWN_MODULE, PARENT_MODULE, Role } from '../format.ts';
import { wordsOf } from '../../languages/language.ts';
import { dialect, rules } from '../lex/dialect.ts';
import { internText, keepName, markName, NameField, nameLength, names } from '../lex/names.ts';
import {
  endsOperand,
  isAccess,
  isGlued,
  isWord,
  kind,
  name,
  outer,
  partner,
  source,
  start,
  Tok,
} from '../lex/tokens.ts';
import { localAt, locals, MAX_ALTERNATIVES, UNREAD } from '../read/locals.ts';
import { binding, isAngle, role } from '../read/notes.ts';
import { enclosingBlockEnd } from '../read/shapes.ts';
import { either, member, node, NOTHING } from './nodes.ts';
import { onReceivers } from './receivers.ts';

const BACKSLASH = 0x5c;
const MAX_DEPTH = 96;
const NOT_CARRIED: never[] = [];
let depth = 0;

/** Evidence that lies deeper than real code nests is unknown, and so cannot overflow the stack. */
export function guarded(read: (from: number, to: number) => number, from: number, to: number): number {
  if (depth === MAX_DEPTH) return 0;
  depth++;
  const result = read(from, to);
  depth--;
  return result;
}

export function moduleNamed(path: string): number {
  markName(internText(importerMark(path)), NameMark.Imported);
  return node(Op.Module, keepName(internText(path)), 0);
}

/** The first word of an imported path. */
export function pathRoot(token: number): number {
  if (kind[token] === Tok.Self) return moduleNamed(OWN_MODULE);
  return kind[token] === Tok.Super ? moduleNamed(PARENT_MODULE) : node(Op.Module, keepName(name[token]), 0);
}

function ownEvidence(number: number): number {
  const local = locals[number];
  if (local.node === UNREAD) {
    local.node = 0;
    local.isBeingRead = true;
    local.node = local.evidence?.() ?? 0;
    local.isBeingRead = false;
  }
  return local.node;
}

/** What the local may hold at `token`. */
export function localEvidence(number: number, token: number): number {
  let held = NOTHING;
  for (let each = number, count = 0; each !== 0 && count < MAX_ALTERNATIVES; each = locals[each].hidden, count++) {
    const local = locals[each];
    if (local.visibleTo < token) break;
    held = either(held, guarded(ownEvidence, each, 0));
    for (const { from, local: later } of local.carried ?? NOT_CARRIED)
      if (from <= token && !locals[later].isBeingRead) held = either(held, guarded(ownEvidence, later, 0));
    if (!local.isAssigned) break;
    local.certainTo ||= rules.indented
      ? enclosingBlockEnd(local.token)
      : partner[outer[local.token]] || local.visibleTo;
    if (token <= local.certainTo) break;
  }
  return held;
}

/** Whether the word at `token` is the receiver of the method that the walk is in. */
export function isSelf(token: number): boolean {
  if (kind[token] !== Tok.Name || isAccess(kind[token - 1])) return kind[token] === Tok.Self;
  return rules.receiverParameter && locals[localAt(token)].isReceiver;
}

/** Where `::` is the only way into a type or a module, no variable or function stands before it. */
export const startsPath = (token: number): boolean => rules.pathsOnlyByScope && kind[token + 1] === Tok.Scope;

/** `::name` and `\name`, which no nearer name hides. */
export function startsAtTop(word: number): boolean {
  const sign = word - 1;
  if (kind[sign] !== Tok.Scope) return rules.flatNamespaces && source[start[word] - 1] === BACKSLASH;
  const followsPath =
    isAngle(sign - 1) ||
    (isGlued(sign) && endsOperand(kind[sign - 1]) && (isWord(kind[sign - 1]) || !rules.typeBefore));
  return rules.nestedNamespaces && !followsPath;
}

/** The word that starts a path. */
export function wordEvidence(token: number): number {
  const tok: Tok = kind[token];
  if (tok === Tok.Name) {
    if (startsAtTop(token)) return member(moduleNamed(GLOBAL_SCOPE), name[token]);
    // `global::Name`
    if (rules.importBindsAll && kind[token + 1] === Tok.Scope) return moduleNamed(GLOBAL_SCOPE);
    const isLocal = role[token] === Role.Local || role[token] === Role.LocalCall;
    if (isLocal) return localEvidence(binding[token], token);
    return rules.closuresHaveReceivers
      ? onReceivers(token)
      : node(Op.Name, keepName(name[token]), Number(startsPath(token)));
  }
  if (rules.relativeModules && tok !== Tok.SelfType && kind[token + 1] === Tok.Scope) return pathRoot(token);
  if (tok === Tok.Self || tok === Tok.SelfType) return node(Op.Self, 0, 0);
  return tok === Tok.Super ? node(Op.Super, 0, 0) : 0;
}

type ListOfCallees =
  | 'castFunction'
  | 'constructors'
  | 'copier'
  | 'passers'
  | 'pointerMembers'
  | 'scopeFunctions'
  | 'typeMember'
  | `${'condition' | 'matching' | 'quoting' | 'selecting' | 'statement'}Macros`;

/** For each list of paths, the paths by the key of their last word. */
const pathsByKey = new Map<string, Map<number, string[]>>();

/** Whether the path that ends at `callee` is one that the language lists, or ends like one. */
export function isCallOf(callee: number, convention: ListOfCallees): boolean {
  const list = dialect.language.conventions?.[convention];
  if (list === undefined || kind[callee] !== Tok.Name) return false;
  if (!pathsByKey.has(list)) {
    const keyOfPath = (path: string): number => nameKey(/\w+$/.exec(path)![0]);
    pathsByKey.set(
      list,
      new Map(
        wordsOf(list).map((path) => [
          keyOfPath(path),
          wordsOf(list).filter((each) => keyOfPath(each) === keyOfPath(path)),
        ]),
      ),
    );
  }
  const paths = pathsByKey.get(list)!.get(finishKey(names[name[callee] * NameField.Count + NameField.Hash]));
  const end = start[callee] + nameLength(name[callee]);
  return paths?.some((path) => source.toString('latin1', Math.max(end - path.length, 0), end) === path) ?? false;
}
