// Methods that a framework runs because a class has asked it to. With `after_save :notify` in a model, `post.save` leads
// to `notify`; with `before_action :sign_in` in a controller, each action leads to `sign_in`.
import type { Callbacks } from '../languages/language.ts';
import { definitionsNamed, filesWith, idOf, Memo, perSnapshot } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { instance } from '../resolve/values.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { ANY_ARITY, isCall, isCallable, isType, Op, Role } from '../scan/format.ts';
import { NameMark } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import { isDefinition, type Node, occurrencesIn, type UseEdge } from './edges.ts';
import { referencesIn } from './uses.ts';

/** `only: [:show, :edit]`, `except: %i[index]` or `on: :create` */
const OPTION = /\b(only|except|on)(?::|\s*=>)\s*(%i[[(][^\])]*|\[[^\]]*|\S+)/g;

/** One statement in a class's body that asks for callbacks, or for some to be skipped. */
interface Declaration {
  word: string;
  /** The methods that it names, or that its block calls. */
  names: string[];
  options: Map<string, string[]>;
}

const nameOf = ({ file, nameRef }: Occurrence): string => file.nameAt(nameRef);
const indentOf = (line: string): number => line.search(/\S/);

function readDeclarations(snapshot: Snapshot, type: Definition, rules: readonly Callbacks[]): Declaration[] {
  const own = referencesIn(type.file).filter(({ scope }) => scope === type.number);
  const starts = own.filter((use) => isCall(use.role) && rules.some((rule) => isDeclaredBy(rule, nameOf(use))));
  const lines =
    starts.length > 0 ? String(Buffer.from(snapshot.peek(snapshot.fileAt(type.file.path)!))).split('\n') : [];
  return starts.map((start) => {
    let last = start.line;
    while (indentOf(lines[last] ?? '') > indentOf(lines[start.line - 1])) last++;
    const text = lines.slice(start.line - 1, last).join('\n');
    const named = Array.from(text.replace(OPTION, '').matchAll(/(?<![\w:]):(\w+[?!]?)/g), ([, name]) => name);
    const called = own.filter(({ line, role }) => line >= start.line && line <= last && role === Role.Call).map(nameOf);
    const options = Array.from(text.matchAll(OPTION), ([, key, list]) => [key, list.match(/\w{2,}/g) ?? []] as const);
    return { word: nameOf(start), names: [...named, ...called], options: new Map(options) };
  });
}

const isDeclaredBy = ({ declarers }: Callbacks, word: string): boolean =>
  declarers.split(' ').includes(word.replace(/^skip_/, ''));

const declarations = perSnapshot(() => new Memo<string, Declaration[]>());

/** The methods that run around `event`, which is an action's name or a call such as `save`. */
function callbacksOf(snapshot: Snapshot, type: Definition, rule: Callbacks, event: string): Definition[] {
  const { types } = resolverFor(snapshot);
  const rules = type.file.language.callbacks ?? [];
  const stage = /^(?:create|update|destroy)/.exec(event)?.[0];
  const applies = ({ word, options }: Declaration): boolean =>
    isDeclaredBy(rule, word) &&
    (options.get('only')?.includes(event) ?? true) &&
    !options.get('except')?.includes(event) &&
    (options.get('on')?.some((each) => (stage ? each === stage : each !== 'destroy')) ?? true);
  const all = [type, ...types.ancestorsOf(type)]
    .flatMap((each) => declarations(snapshot).get(idOf(each), () => readDeclarations(snapshot, each, rules)))
    .filter(applies);
  const namesOf = (isSkip: boolean) =>
    all.flatMap(({ word, names }) => (word.startsWith('skip_') === isSkip ? names : []));
  const skipped = namesOf(true);
  return [...new Set(namesOf(false))].flatMap((name) => {
    const found = skipped.includes(name) ? undefined : types.inHierarchy(instance(type), name, ANY_ARITY);
    return found?.is === 'symbols' ? found.definitions.filter(({ kind }) => isCallable(kind)) : [];
  });
}

/** The types that a call may be made on. An unknown receiver is any that has callbacks, unless its name says which. */
function receiversOf(snapshot: Snapshot, use: Occurrence, rule: Callbacks): { types: Definition[]; isSure: boolean } {
  const { file, receiver, scope } = use;
  const resolver = resolverFor(snapshot);
  const around = file.definition(scope);
  const value = use.role === Role.Call ? resolver.selfOf(around) : resolver.evaluate(file, receiver, around);
  if (value.is === 'instance') return { types: [value.type], isSure: true };
  if (value.is === 'symbols' && isType(value.definitions[0].kind)) return { types: value.definitions, isSure: true };
  const at = file.op(receiver) === Op.Name ? 1 : file.op(receiver) === Op.Member ? 2 : 0;
  const written = at === 0 ? '' : file.nameAt(file.operand(receiver, at));
  const spelt = written.replace(/(?:^@*|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const named = definitionsNamed(snapshot, spelt).filter(({ kind }) => isType(kind));
  if (named.length > 0) return { types: named, isSure: false };
  const files = new Set(rule.declarers.split(' ').flatMap((word) => filesWith(snapshot, word, NameMark.Called)));
  return { types: [...files].flatMap((each) => each.definitions().filter(({ kind }) => isType(kind))), isSure: false };
}

/** With `isEntry`, the framework itself calls the node, as it does an action, so what runs around that counts too. */
export function edgesToCallbacks(snapshot: Snapshot, node: Node, isEntry: boolean): UseEdge[] {
  const rules = isDefinition(node) ? node.file.language.callbacks : undefined;
  if (rules === undefined || !isDefinition(node)) return [];
  const edgesTo = (callbacks: Definition[], occurrence: Occurrence, isSure: boolean): UseEdge[] =>
    callbacks.map((to) => ({ occurrence, kind: 'callback', isSure, to }));
  const calls = occurrencesIn(node).filter(({ role }) => isCall(role));
  return rules.flatMap((rule) => {
    const { triggers } = rule;
    if (triggers !== undefined)
      return calls
        .filter((use) => triggers.test(nameOf(use)))
        .flatMap((use) => {
          const { types, isSure } = receiversOf(snapshot, use, rule);
          return types.flatMap((type) => edgesTo(callbacksOf(snapshot, type, rule, nameOf(use)), use, isSure));
        });
    const own = node.file.occurrences(node.name).find(({ scope, line }) => scope === node.number && line === node.line);
    return isEntry && own && node.parent ? edgesTo(callbacksOf(snapshot, node.parent, rule, node.name), own, true) : [];
  });
}
