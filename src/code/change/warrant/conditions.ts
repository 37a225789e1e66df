// Judges each kind of condition.
import { counted } from '../../../base/words.ts';
import { filesWith } from '../../lookup.ts';
import { findSubject, type Subject } from '../../query/subject.ts';
import type { Definition } from '../../scan/facts.ts';
import { isCallable, Role } from '../../scan/format.ts';
import { ANY_MARK } from '../../scan/keys.ts';
import { isWord } from '../../scan/lex/tokens.ts';
import type { Snapshot } from '../../snapshot.ts';
import { inspectionOf } from '../../inspections.ts';
import { type Condition, matchesAny } from './contract.ts';
import { findDangling } from './dangling.ts';
import { type Change, type Fault, faultOfDefinition, faultOfFile, type Finding, findingOf } from './finding.ts';
import { findNewDead } from './new-dead.ts';
import { arityText } from './parameter-lists.ts';
import { findStaleCalls } from './stale-calls.ts';

/** More files than this add nothing to "it is still there". */
const MAX_QUOTED_FILES = 200;

function subjectIn(snapshot: Snapshot, name: string, { isInScope }: Change): Subject {
  const subject = findSubject(snapshot, { name });
  return { ...subject, definitions: subject.definitions.filter((each) => isInScope(each.file.path)) };
}

function filesSpelling(snapshot: Snapshot, name: string, { isInScope }: Change): string[] {
  return filesWith(snapshot, name, ANY_MARK)
    .filter((file) => isInScope(file.path) && file.occurrences(name).some(({ role }) => role !== Role.Mention))
    .map(({ path }) => path);
}

/** A bare name must be gone as a token. `Owner.name` must be neither defined nor referred to. */
function judgeGone(change: Change, asked: string): Finding {
  const { before, after } = change;
  const { name, isNarrowed, definitions } = subjectIn(after, asked, change);
  const old = subjectIn(before, asked, change).definitions;
  const wasThere = isNarrowed ? old.length > 0 : filesSpelling(before, name, change).length > 0;
  const faults = isNarrowed
    ? definitions.map((each) => faultOfDefinition(each, `${asked} is still defined`))
    : filesSpelling(after, name, change).flatMap((path, index) => {
        const fault = faultOfFile(path, `${name} is still there`, name);
        if (index >= MAX_QUOTED_FILES) return fault;
        const tokens = inspectionOf(after, path)!.tokens.filter(
          (token) => token.name === name || (isWord(token.kind) && token.text === name),
        );
        return tokens.map((token) => ({ ...fault, line: token.line, rank: token.index, findToken: () => token }));
      });
  if (isNarrowed && faults.length === 0) {
    const dangling = findDangling(change, (gone) =>
      old.some((each) => each.line === gone.line && each.file.path === gone.file.path),
    );
    if (dangling.verdict !== 'closed') return dangling;
  }
  // A misspelt name would be gone from any project.
  if (faults.length === 0 && !wasThere)
    return {
      verdict: 'indeterminate',
      summary: `${asked} was not there before; check its spelling and the base`,
      faults: [],
      names: [name],
    };
  const noun: [string, string] = [`place still has ${asked}`, `places still have ${asked}`];
  return findingOf(faults, [name], noun, `${asked} is gone`);
}

const opened = (summary: string): Finding => ({ verdict: 'open', summary, faults: [], names: [] });

function judgeRename(change: Change, from: string, to: string): Finding {
  const gone = judgeGone(change, from);
  const { name, isNarrowed, definitions } = subjectIn(change.after, to, change);
  if (isNarrowed ? definitions.length > 0 : filesSpelling(change.after, name, change).length > 0)
    return gone.verdict === 'closed' ? { ...gone, summary: `${gone.summary}; ${to} is there` } : gone;
  return { ...gone, verdict: 'open', summary: `${gone.summary}; ${to} is nowhere` };
}

function judgeAdd(change: Change, name: string): Finding {
  const [first] = subjectIn(change.after, name, change).definitions;
  if (first === undefined) return opened(`${name} is not defined`);
  return {
    verdict: 'closed',
    summary: `${name} is defined at ${first.file.path}:${first.line}`,
    faults: [],
    names: [],
  };
}

function judgeSignature(change: Change, asked: string, arity: number): Finding {
  const { name, definitions } = subjectIn(change.after, asked, change);
  const callables = definitions.filter((each) => isCallable(each.kind));
  if (definitions.length === 0) return opened(`${asked} is not defined`);
  const faults = (callables.length > 0 ? callables : definitions).flatMap((each: Definition): Fault | [] => {
    const { min, max } = each.arity;
    if (isCallable(each.kind) && max === arity) return [];
    const isDecisive = isCallable(each.kind) && (max !== Infinity || min > arity);
    const problem = isCallable(each.kind)
      ? `takes ${arityText(each)}, not ${arity}`
      : `is a ${each.kindName}, which declares no parameters`;
    return faultOfDefinition(each, `${each.qualifiedName} ${problem}`, isDecisive);
  });
  const noun: [string, string] = [
    `definition of ${asked} has another arity`,
    `definitions of ${asked} have another arity`,
  ];
  return findingOf(faults, [name], noun, `${asked} takes ${counted(arity, 'parameter')}`);
}

function judgeFiles({ files }: Change, within: string[]): Finding {
  const outside = files.filter(({ path }) => !matchesAny(within, path));
  const faults = outside.map(({ path, status }) =>
    faultOfFile(path, `${status} outside ${within.join(', ') || 'the empty list'}`),
  );
  return findingOf(
    faults,
    [],
    ['changed file lies outside', 'changed files lie outside'],
    'every changed file lies within',
  );
}

export function judgeCondition(whole: Change, condition: Condition): Finding {
  const scope = 'scope' in condition && condition.scope?.length ? condition.scope : undefined;
  const change = scope
    ? { ...whole, isInScope: (path: string) => whole.isInScope(path) && matchesAny(scope, path) }
    : whole;
  const holdsFile = (snapshot: Snapshot) => snapshot.paths().some((path) => change.isInScope(path));
  // In a misspelt scope every name would be gone.
  if (condition.kind !== 'files' && !holdsFile(change.after) && !holdsFile(change.before))
    return { verdict: 'indeterminate', summary: 'its scope holds no readable file', faults: [], names: [] };
  switch (condition.kind) {
    case 'rename':
      return judgeRename(change, condition.from, condition.to);
    case 'remove':
      return judgeGone(change, condition.name);
    case 'add':
      return judgeAdd(change, condition.name);
    case 'signature':
      return judgeSignature(change, condition.name, condition.arity);
    case 'files':
      return judgeFiles(change, condition.within);
    case 'no_new_dead':
      return findNewDead(change);
    case 'no_dangling':
      return findDangling(change);
    case 'no_stale_calls':
      return findStaleCalls(change);
  }
}
