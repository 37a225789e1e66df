import { LANGUAGES } from '../languages/index.ts';
import { hasPathSign, type Language } from '../languages/language.ts';
import {
  ANY_ARITY,
  Field,
  Flag,
  hasReceiver,
  Header,
  holdsMembers,
  isCall,
  Kind,
  KIND_NAMES,
  type KindName,
  NAME_END,
  NAME_START,
  Op,
  Role,
  ROLE_BITS,
  Stored,
} from './format.ts';
import { finishKey, HASH_PRIME, NAME_SEED } from './keys.ts';

export interface Occurrence {
  readonly file: FileFacts;
  /** The name's place in this file's facts; see `FileFacts.nameAt`. */
  readonly nameRef: number;
  readonly line: number;
  readonly role: Role;
  /** The number of the definition around it or, for a definition or an import, of that itself. */
  readonly scope: number;
  /** `ANY_ARITY` where it is no call, or the arguments cannot be counted. For a type, of its type arguments. */
  readonly argumentCount: number;
  /**
   * Evidence for the path that a bare name starts, for the macro that it is handed to or, where overloads need it, the list of a call's arguments. With type
   * arguments, that list stands in an `Op.Arguments` that counts those.
   */
  readonly context: number;
  /** Evidence for what stands before the dot, for a called local, or for what a key belongs to. */
  readonly receiver: number;
  /** Only a type can stand here. It is noted where types stand before names, and may share theirs. */
  readonly isType: boolean;
  /** It follows `::`, in a language that has that sign beside the dot. */
  readonly isPath: boolean;
}

export class Definition {
  readonly file: FileFacts;
  /** Its place among the file's definitions, from 1, in the order of the text. */
  readonly number: number;
  readonly name: string;
  readonly kind: Kind;
  readonly flags: number;
  /** The line of its name. */
  readonly line: number;

  constructor(file: FileFacts, number: number, name: string, kind: Kind, flags: number, line: number) {
    this.file = file;
    this.number = number;
    this.name = name;
    this.kind = kind;
    this.flags = flags;
    this.line = line;
  }

  /** Not private, since a changed copy of a definition has the original as its prototype. */
  field(field: Field): number {
    return this.number && this.file.cell(this.number, field);
  }

  has(flag: Flag): boolean {
    return (this.flags & flag) !== 0;
  }

  get kindName(): KindName {
    return KIND_NAMES[this.kind];
  }

  /** Decorators and modifiers included. */
  get firstLine(): number {
    return this.field(Field.FirstLine) || this.line;
  }

  get lastLine(): number {
    return this.field(Field.LastLine) || this.line;
  }

  get parent(): Definition | undefined {
    return this.file.definition(this.field(Field.Parent));
  }

  /** The definitions directly inside it. */
  children(): Definition[] {
    const { file, number } = this;
    const found: Definition[] = [];
    for (let each = number + 1, last = number && file.definitionCount; each <= last; each++)
      if (file.cell(each, Field.Parent) === number) found.push(file.definition(each)!);
    return found;
  }

  /** The name of its owner, where it is declared outside that type's body; else 0. */
  get ownerRef(): number {
    return this.field(Field.Owner);
  }

  /** The name of the type that it is a member of. */
  get owner(): string | undefined {
    if (this.kind === Kind.Macro || this.kind === Kind.Import || this.has(Flag.Generated)) return undefined;
    const declared = this.ownerRef;
    if (declared) return this.file.nameAt(declared);
    let { parent } = this;
    if (parent === undefined || !holdsMembers(parent.kind)) return undefined;
    // The members of a type that is written in place go by the name of what it is written in.
    while (parent?.isInlineType) parent = parent.parent;
    return parent?.has(Flag.Anonymous) ? undefined : parent?.name;
  }

  /** It belongs to a type, even to one with no name. */
  get isMember(): boolean {
    return this.kind === Kind.Field || this.kind === Kind.Method || this.owner !== undefined;
  }

  /** A struct or an interface with no name: `{ id: string }`, or the fields of a variant. */
  get isInlineType(): boolean {
    return this.has(Flag.Anonymous) && (this.kind === Kind.Struct || this.kind === Kind.Interface);
  }

  /** A key of the literal that a variable holds, as `A` in `const KEYS = { A: 1 }`. */
  get isEntry(): boolean {
    const around = this.kind === Kind.Field && this.has(Flag.Assigned) ? this.parent?.kind : undefined;
    return around === Kind.Variable || around === Kind.Field;
  }

  get qualifiedName(): string {
    const { owner } = this;
    return owner === undefined ? this.name : `${owner}.${this.name}`;
  }

  get typeNode(): number {
    return this.field(Field.Type);
  }

  get supersNode(): number {
    return this.field(Field.Supers);
  }

  /** The least and the most arguments that a call may give, not counting the receiver. */
  get arity(): { min: number; max: number } {
    const packed = this.field(Field.Arity);
    return { min: packed >> 8, max: (packed & 0xff) === ANY_ARITY ? Infinity : packed & 0xff };
  }
}

const NO_OCCURRENCES: readonly Occurrence[] = [];

/** What the scanner found in one file. Only the parts that are asked for are decoded. */
export class FileFacts {
  readonly path: string;
  readonly language: Language;
  readonly #bytes: Buffer;
  readonly #cellBytes: number;
  readonly #nodesAt: number;
  readonly #namesAt: number;
  readonly #decoded: Definition[] = [];
  #names: Map<number, string> | undefined;
  #imported: string[] | undefined;
  #cursor = 0;
  /** A question goes through one name's occurrences several times: for definitions, uses and mentions. */
  #lastName = '';
  #lastOccurrences = NO_OCCURRENCES;

  constructor(path: string, blob: Uint8Array) {
    this.path = path;
    this.#bytes = Buffer.from(blob.buffer, blob.byteOffset, blob.length);
    this.language = LANGUAGES[this.#header(Header.Language)];
    this.#cellBytes = this.#header(Header.CellBytes);
    this.#nodesAt = Header.Count * 4 + this.#header(Header.Definitions) * Field.Count * this.#cellBytes;
    this.#namesAt = this.#nodesAt + this.#header(Header.Nodes) * 3 * this.#cellBytes;
  }

  #header(field: Header): number {
    return this.#bytes.readUInt32LE(field * 4);
  }

  #cellAt(at: number): number {
    const bytes = this.#bytes;
    const low = bytes[at] | (bytes[at + 1] << 8);
    return this.#cellBytes === 2 ? low : low | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  }

  get lineCount(): number {
    return this.#header(Header.Lines);
  }

  get packageName(): string | undefined {
    const nameRef = this.#header(Header.Package);
    return nameRef === 0 ? undefined : this.nameAt(nameRef);
  }

  get definitionCount(): number {
    return this.#header(Header.Definitions);
  }

  get byteLength(): number {
    return this.#bytes.length;
  }

  cell(definition: number, field: Field): number {
    return this.#cellAt(Header.Count * 4 + ((definition - 1) * Field.Count + field) * this.#cellBytes);
  }

  op(node: number): Op {
    return node && this.operand(node, 0);
  }

  operand(node: number, position: 0 | 1 | 2): number {
    return this.#cellAt(this.#nodesAt + ((node - 1) * 3 + position) * this.#cellBytes);
  }

  /** The paths of the modules that it imports, as they are written. */
  specifiers(): string[] {
    if (this.#imported !== undefined) return this.#imported;
    const found = [];
    for (let node = 1, last = this.#header(Header.Nodes); node <= last; node++)
      if (this.op(node) === Op.Module) found.push(this.nameAt(this.operand(node, 1)));
    return (this.#imported = found);
  }

  nameAt(nameRef: number): string {
    let name = (this.#names ??= new Map()).get(nameRef);
    if (name === undefined) {
      const from = this.#namesAt + nameRef;
      this.#names.set(nameRef, (name = this.#bytes.toString('utf8', from, this.#endOfName(from))));
    }
    return name;
  }

  #endOfName(from: number): number {
    let at = from;
    while (this.#bytes[at] !== NAME_END) at++;
    return at;
  }

  /** 0 when the file does not hold the name. */
  findName(name: string): number {
    const needle = needleFor(name);
    let at = this.#namesAt;
    do at = this.#bytes.indexOf(needle, at + 1);
    while (at > 0 && this.#bytes[at - 1] !== NAME_START);
    return at < 0 ? 0 : at - this.#namesAt;
  }

  /** Every name in the file. */
  nameRefs(): number[] {
    const bytes = this.#bytes;
    const namesAt = this.#namesAt;
    const refs = [];
    for (let at = namesAt; at < bytes.length; at++) if (bytes[at] === NAME_START) refs.push(at + 1 - namesAt);
    return refs;
  }

  /** Every name in the file as its `nameKey`, with no string made for any. */
  forEachName(visit: (key: number, nameRef: number) => void): void {
    const bytes = this.#bytes;
    const namesAt = this.#namesAt;
    for (let at = namesAt; at < bytes.length;) {
      if (bytes[at++] !== NAME_START) continue;
      const nameRef = at - namesAt;
      let hash = NAME_SEED;
      while (bytes[at] !== NAME_END) hash = Math.imul(hash ^ bytes[at++], HASH_PRIME);
      visit(finishKey(hash), nameRef);
    }
  }

  #readNumber(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#cursor++];
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value - 1;
    }
  }

  /** In the order of the text. */
  occurrencesAt(nameRef: number): Occurrence[] {
    const found: Occurrence[] = [];
    if (nameRef === 0) return found;
    this.#cursor = this.#endOfName(this.#namesAt + nameRef) + 1;
    const callsHaveContext = this.language.overloads || this.language.closuresHaveReceivers;
    const hasPaths = hasPathSign(this.language);
    let line = 0;
    let scope = 0;
    while (this.#cursor < this.#bytes.length && this.#bytes[this.#cursor] !== NAME_START) {
      const head = this.#readNumber();
      const stored: Role | Stored = (head >> 1) & ((1 << ROLE_BITS) - 1);
      const role = roleOf(stored);
      const isType = stored >= Stored.Type && stored <= Stored.MemberType;
      line += head >> (ROLE_BITS + 1);
      if (head & 1) scope = this.#readNumber();
      let argumentCount = stored === Stored.Type ? 0 : ANY_ARITY;
      if (isCall(role) || (isType && stored !== Stored.Type)) argumentCount = this.#readNumber();
      const context = stored === Stored.Qualifier || (isCall(role) && callsHaveContext) ? this.#readNumber() : 0;
      let receiver = hasReceiver(role) || role === Role.Key || role === Role.Mention ? this.#readNumber() : 0;
      const isSigned = hasPaths && (role === Role.MemberUse || role === Role.MemberCall);
      const isPath = isSigned && (receiver & 1) === 1;
      if (isSigned) receiver >>= 1;
      found.push({ file: this, nameRef, line, role, scope, argumentCount, context, receiver, isType, isPath });
    }
    return found;
  }

  occurrences(name: string): readonly Occurrence[] {
    if (name !== this.#lastName) this.#lastOccurrences = this.occurrencesAt(this.findName((this.#lastName = name)));
    return this.#lastOccurrences;
  }

  definition(number: number): Definition | undefined {
    if (number === 0) return undefined;
    return (this.#decoded[number] ??= new Definition(
      this,
      number,
      this.nameAt(this.cell(number, Field.Name)),
      this.cell(number, Field.Kind),
      this.cell(number, Field.Flags),
      this.cell(number, Field.Line),
    ));
  }

  /** The definitions that have a record, imports and extensions among them, in the order of the text. */
  definitions(): Definition[] {
    const all = [];
    for (let number = 1, last = this.definitionCount; number <= last; number++) all.push(this.definition(number)!);
    return all;
  }

  /** What declares the name in this file, imports included. */
  definitionsAt(nameRef: number): Definition[] {
    return this.#declaredBy(this.occurrencesAt(nameRef));
  }

  definitionsNamed(name: string): Definition[] {
    return this.#declaredBy(this.occurrences(name));
  }

  #declaredBy(occurrences: readonly Occurrence[]): Definition[] {
    const found: Definition[] = [];
    for (const { nameRef, role, scope, line } of occurrences) {
      if (role === Role.Constant) found.push(new Definition(this, 0, this.nameAt(nameRef), Kind.Macro, 0, line));
      const declares = role === Role.Definition || (role === Role.Import && scope !== 0);
      if (declares && this.cell(scope, Field.Name) === nameRef) found.push(this.definition(scope)!);
    }
    return found;
  }
}

function roleOf(stored: Role | Stored): Role {
  if (stored < Stored.Type) return stored as Role;
  return stored === Stored.MemberType ? Role.MemberUse : Role.Use;
}

let lastSought = '';
let lastNeedle = Buffer.of(NAME_END);

/** A query looks for one name in many files. */
function needleFor(name: string): Buffer {
  if (name !== lastSought) lastNeedle = Buffer.from((lastSought = name) + String.fromCharCode(NAME_END));
  return lastNeedle;
}
