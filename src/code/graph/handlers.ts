// Methods that a framework runs for a message: a job's own, an event's listener, a command's handler. No call of one is
// written, so the place that makes the message stands for it. It may never be sent, so that is no sure use.
//
//   dispatch(new OrderPaid($order))      SendReceipt::handle(OrderPaid $event)
import { filesWith, idOf, isSame, Memo, perSnapshot, spansLine } from '../lookup.ts';
import { resolverFor } from '../resolve/resolver.ts';
import { instance } from '../resolve/values.ts';
import type { Definition, Occurrence } from '../scan/facts.ts';
import { Flag, isCall, isCallable, isType, Kind, Role } from '../scan/format.ts';
import { ANY_MARK } from '../scan/keys.ts';
import type { Snapshot } from '../snapshot.ts';
import type { UseEdge } from './edges.ts';
import type { Use } from './uses.ts';

/** The type of the messages that a method handles. */
function messageOf(snapshot: Snapshot, method: Definition): Definition | undefined {
  const { file, name, parent, kind, firstLine, line } = method;
  const { handlers } = file.language.frameworks ?? {};
  if (handlers === undefined || parent === undefined || !isType(parent.kind) || !isCallable(kind)) return undefined;
  const resolver = resolverFor(snapshot);
  const isMarked = handlers.marks?.some((mark) =>
    file.occurrences(mark).some((use) => use.line >= firstLine && use.line <= line),
  );
  if (!isMarked && !handlers.methods?.test(name)) return undefined;
  const { types } = resolver;
  const bases = [...types.ancestorsOf(parent), ...types.foreignAncestorsOf(instance(parent))].map((base) => base.name);
  if ([...file.path.split('/').slice(0, -1), parent.name, ...bases].some((sign) => handlers.jobs?.test(sign)))
    return parent;
  const [first] = resolver.parametersOf(method);
  // `ConsumeContext<OrderPaid>`
  const taken = first?.is === 'foreign' && first.name.endsWith('Context') ? first.typeArguments[0] : first;
  if (taken?.is !== 'instance') return undefined;
  const isHandler =
    isMarked || bases.some((base) => handlers.bases?.test(base)) || handlers.messages?.test(taken.type.file.path);
  return isHandler ? taken.type : undefined;
}

/** The type that a call makes: by its constructor, by a static method of its own, or by one that a library gives it. */
function typeMadeBy(snapshot: Snapshot, use: Occurrence): Definition | undefined {
  if (!isCall(use.role)) return undefined;
  const resolver = resolverFor(snapshot);
  const { file, role, receiver, scope } = use;
  const { targets, inheritedBy } = resolver.resolve(use);
  const [target] = targets;
  if (target === undefined) {
    const isStatic =
      role === Role.MemberCall && resolver.evaluate(file, receiver, file.definition(scope)).is === 'symbols';
    return isStatic ? inheritedBy : undefined;
  }
  if (isType(target.kind)) return target;
  return target.kind === Kind.Constructor || target.has(Flag.Static) ? target.parent : undefined;
}

/** A factory in the message's own type sends nothing. */
function isInside({ file, line }: Occurrence, type: Definition): boolean {
  return file.path === type.file.path && spansLine(type, line);
}

/** The places that make a message for any of these methods. */
export function handledUsesOf(snapshot: Snapshot, definitions: Definition[]): Use[] {
  const messages = new Set(definitions.flatMap((each) => messageOf(snapshot, each) ?? []));
  return [...messages].flatMap((type) =>
    filesWith(snapshot, type.name, ANY_MARK).flatMap((file) => {
      const lines = new Set(file.occurrences(type.name).map(({ line }) => line));
      return file
        .nameRefs()
        .flatMap((nameRef) => file.occurrencesAt(nameRef))
        .filter((use) => lines.has(use.line) && !isInside(use, type) && isSame(typeMadeBy(snapshot, use), type))
        .map((occurrence) => ({ occurrence, isSure: false, alias: type.name }));
    }),
  );
}

const handlerMemos = perSnapshot(() => new Memo<string, Definition[]>());

/** From a call that makes a message to the methods that handle it. */
export function edgesToHandlers(snapshot: Snapshot, occurrence: Occurrence): UseEdge[] {
  const type = occurrence.file.language.frameworks?.handlers && typeMadeBy(snapshot, occurrence);
  if (type === undefined || isInside(occurrence, type)) return [];
  const handlers = handlerMemos(snapshot).get(idOf(type), () =>
    filesWith(snapshot, type.name, ANY_MARK)
      .flatMap((file) => file.definitions())
      .filter((each) => isSame(messageOf(snapshot, each), type)),
  );
  return handlers.map((to) => ({ occurrence, kind: 'message', isSure: false, to }));
}
