// Questions about a project whose answers the index knows for sure, to measure an agent by.
import { calleesOf } from '../../query/graph.ts';
import { methodsOf, subtypesOf } from '../../query/hierarchy.ts';
import { definitionsNamed } from '../../lookup.ts';
import { codeFilesOf } from '../../query/sample.ts';
import { subjectOf } from '../../query/subject.ts';
import { isTest, isTestPath } from '../../graph/test-code.ts';
import { enclosingOf, usesOf } from '../../graph/uses.ts';
import type { Definition } from '../../scan/facts.ts';
import { Flag, isCallable, isType, Kind } from '../../scan/format.ts';
import { nameKey } from '../../scan/keys.ts';
import type { Snapshot } from '../../snapshot.ts';

const MAX_FILES_READ = 400;
const MAX_FACTS = 15;

export interface TrueFact {
  sym: string;
  file: string;
  line: number;
}

export interface Question {
  query_id: string;
  question: string;
  gt: TrueFact[];
}

interface Template {
  id: string;
  suits(definition: Definition): boolean;
  ask(name: string): string;
  /** Nothing where the index is not sure of the whole answer. */
  answer(snapshot: Snapshot, definition: Definition): TrueFact[];
}

const factOf = ({ name, file, line }: Definition): TrueFact => ({ sym: name, file: file.path, line });
const isFunction = ({ kind }: Definition): boolean => isCallable(kind) && kind !== Kind.Constructor;
const isTypeDefinition = ({ kind }: Definition): boolean => isType(kind);
const isProduct = (each: Definition): boolean => !isTest(each);

function callSites(snapshot: Snapshot, definition: Definition): TrueFact[] {
  const calls = usesOf(snapshot, subjectOf([definition]), true).filter((use) => !isTest(use.occurrence));
  if (calls.some(({ isSure }) => !isSure)) return [];
  return calls.map(({ occurrence }) => ({
    sym: enclosingOf(occurrence)?.name ?? definition.name,
    file: occurrence.file.path,
    line: occurrence.line,
  }));
}

function callees(snapshot: Snapshot, definition: Definition): TrueFact[] {
  const { targets, unsettled } = calleesOf(snapshot, definition);
  return unsettled.length === 0 && targets.every(({ kind }) => isCallable(kind)) ? targets.map(factOf) : [];
}

const TEMPLATES: readonly Template[] = [
  {
    id: 'def',
    suits: isFunction,
    ask: (name) => `Where is the function ${name} defined?`,
    answer: (_, each) => [factOf(each)],
  },
  { id: 'callers', suits: isFunction, ask: (name) => `Outside tests, where is ${name} called?`, answer: callSites },
  {
    id: 'methods',
    suits: isTypeDefinition,
    ask: (name) => `Which methods does ${name} itself declare, and where?`,
    answer: (snapshot, type) => methodsOf(snapshot, type).map(factOf),
  },
  {
    id: 'callees',
    suits: isFunction,
    ask: (name) =>
      `Which of the project's own functions and macros does ${name} call directly, and where is each defined?`,
    answer: callees,
  },
  {
    id: 'implementors',
    suits: isTypeDefinition,
    ask: (name) => `Outside tests, where do types extend or implement ${name}, directly or not?`,
    answer: (snapshot, type) => subtypesOf(snapshot, [type]).filter(isProduct).map(factOf),
  },
  {
    id: 'type',
    suits: isTypeDefinition,
    ask: (name) => `Where is the type ${name} defined?`,
    answer: (_, each) => [factOf(each)],
  },
];

function shuffled<T>(items: T[], seed: string, nameOf: (item: T) => string): T[] {
  return items
    .map((item) => ({ item, key: nameKey(`${seed}:${nameOf(item)}:${seed}`) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** The same tree and seed give the same questions. A name with several definitions would make a question unfair. */
export function questionsAbout(snapshot: Snapshot, seed: number): Question[] {
  const files = codeFilesOf(snapshot).filter(({ path }) => !isTestPath(path));

  function factsFor({ id, suits, answer }: Template): { subject: Definition; gt: TrueFact[] } | undefined {
    let fallback;
    for (const file of shuffled(files, `${seed}${id}`, ({ path }) => path).slice(0, MAX_FILES_READ)) {
      const suitable = snapshot
        .facts(file)
        .definitions()
        .filter((each) => suits(each) && !each.has(Flag.Anonymous) && isProduct(each));
      for (const subject of shuffled(suitable, `${seed}${id}`, ({ name }) => name)) {
        if (definitionsNamed(snapshot, subject.name).filter(suits).length > 1) continue;
        const gt = [...new Map(answer(snapshot, subject).map((fact) => [`${fact.file}:${fact.line}`, fact])).values()];
        if (gt.length === 0 || gt.length > MAX_FACTS) continue;
        if (gt.length > 1 || gt[0].sym === subject.name) return { subject, gt };
        fallback ??= { subject, gt };
      }
    }
    return fallback;
  }

  return TEMPLATES.flatMap((template) => {
    const found = factsFor(template);
    return found ? { ...found, template } : [];
  }).map(({ subject, gt, template }, index) => ({
    query_id: `q${index + 1}_${template.id}`,
    question: `${template.ask(`\`${subject.qualifiedName}\``)} Give each place as file:line, and no others.`,
    gt,
  }));
}
