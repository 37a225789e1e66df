// A language's row, turned into the tables that the lexer indexes by byte.
import { type Form, hasPathSign, type Language, type Mark, type Words, wordsOf } from '../../languages/language.ts';
import { keywordTable, SOFT } from './names.ts';
import { Tok } from './tokens.ts';

export const enum ByteClass {
  Space,
  Name,
  Sign,
  Newline,
  Opener,
  Closer,
  Digit,
  /** The end of the text, or a zero byte in it. */
  Zero,
  /** It may start a comment, a string, a directive or markup. If it does not, see `plainClass`. */
  Special,
}

export const INNER_SIGN = 1;
export const FINAL_SIGN = 2;

export interface CompiledForm {
  where: Form['where'];
  open: Buffer;
  close: Buffer;
  /** `close`, where it depends on the opener. */
  variableClose: string | undefined;
  prefixes: readonly string[] | undefined;
  followedBy: RegExp | undefined;
  escape: number;
  plain: Buffer[];
  interpolation: Buffer[];
  shelter: Buffer | undefined;
  isComment: boolean;
  multiline: boolean;
  heredoc: boolean;
  nests: boolean;
  isName: boolean;
  twice: boolean;
  flags: boolean;
  openEnded: boolean;
  /** The bytes at which reading its text has to look closer. */
  stops: Uint8Array;
  /** No form of this kind that starts before this offset closes, so none is tried again. */
  hopelessUntil: number;
}

export interface Dialect {
  language: Language;
  byteClass: Uint8Array;
  plainClass: Uint8Array;
  namePart: Uint8Array;
  /** The signs that can start a name. */
  isSigil: Uint8Array;
  signs: Uint8Array;
  /** The `Tok` of two signs together, by `first << 7 | second`. */
  signPairs: Uint8Array;
  forms: CompiledForm[];
  formsByByte: CompiledForm[][];
  startsIn: CompiledForm | undefined;
  keywords: Int32Array;
}

// prettier-ignore
const WORD_TOKS: Record<Exclude<keyof Words, 'soft'>, Tok> = {
  function: Tok.Function, macro: Tok.Macro, class: Tok.Class, struct: Tok.Struct, interface: Tok.Interface,
  enum: Tok.Enum, type: Tok.Type, extension: Tok.Extension, module: Tok.Module, variable: Tok.Variable,
  typedef: Tok.Typedef, lambda: Tok.Lambda, package: Tok.Package, import: Tok.Import, from: Tok.From, require: Tok.Require, as: Tok.As,
  modifier: Tok.Modifier, exported: Tok.Exported, private: Tok.Private, static: Tok.Static, override: Tok.Override,
  accessor: Tok.Accessor, default: Tok.Default, template: Tok.Template, operator: Tok.OperatorWord,
  extends: Tok.Extends, where: Tok.Where, new: Tok.New, self: Tok.Self, selfType: Tok.SelfType, super: Tok.Super,
  return: Tok.Return, jump: Tok.Jump, for: Tok.For, in: Tok.In, condition: Tok.Condition, transparent: Tok.Transparent,
  or: Tok.OrWord, reserved: Tok.Reserved, literal: Tok.Literal, nothing: Tok.Nothing, primitive: Tok.Primitive,
  end: Tok.End, continues: Tok.Continues,
};

// prettier-ignore
const MARK_TOKS: Record<Mark, Tok> = {
  member: Tok.Dot, scope: Tok.Scope, arrow: Tok.Arrow, arm: Tok.Arm, returns: Tok.Returns, assign: Tok.Assign,
  declare: Tok.Declare, colon: Tok.Colon, decorator: Tok.Decorator, spread: Tok.Spread, or: Tok.Or,
  unwrap: Tok.Bang, postfix: Tok.Step, operator: Tok.Operator,
};

// prettier-ignore
const USUAL_SIGNS: Record<string, Tok> = {
  '(': Tok.OpenParen, '[': Tok.OpenBracket, '{': Tok.OpenBrace,
  ')': Tok.CloseParen, ']': Tok.CloseBracket, '}': Tok.CloseBrace,
  ',': Tok.Comma, ';': Tok.Semicolon, '.': Tok.Dot, ':': Tok.Colon, '=': Tok.Assign, '<': Tok.Less, '>': Tok.Greater,
  '*': Tok.Star, '&': Tok.Amp, '|': Tok.Pipe, '?': Tok.Question, '!': Tok.Bang, '~': Tok.Tilde, '@': Tok.Decorator,
  '..': Tok.Spread, '||': Tok.Or, '??': Tok.Or, '++': Tok.Step, '--': Tok.Step,
};
const USUAL_OPERATORS = '== != <= >= && += -= *= /= %= &= |= ^= << => ->';

const bytesOf = (text: string): Buffer => Buffer.from(text);

function compileForm(row: Form): CompiledForm {
  const stops = new Uint8Array(256);
  const looked = ['\0', '\n', row.close, row.escape, row.shelter, ...(row.plain ?? []), ...(row.interpolation ?? [])];
  for (const text of [...looked, row.nests ? row.open : '']) if (text) stops[text.charCodeAt(0)] = 1;
  return {
    where: row.where,
    open: bytesOf(row.open),
    close: bytesOf(row.close),
    variableClose: row.close.includes('$1') ? row.close : undefined,
    prefixes: row.prefixes === undefined ? undefined : wordsOf(row.prefixes),
    followedBy: row.followedBy && new RegExp(row.followedBy.source, `${row.followedBy.flags}y`),
    escape: row.escape?.charCodeAt(0) ?? -1,
    plain: (row.plain ?? []).map(bytesOf),
    interpolation: (row.interpolation ?? []).map(bytesOf),
    shelter: row.shelter === undefined ? undefined : bytesOf(row.shelter),
    isComment: row.type === 'comment',
    multiline: Boolean(row.multiline || row.heredoc),
    heredoc: Boolean(row.heredoc),
    nests: Boolean(row.nests),
    isName: row.type === 'name',
    twice: Boolean(row.twice),
    flags: Boolean(row.flags),
    openEnded: row.close === '\n' || Boolean(row.openEnded),
    stops,
    hopelessUntil: 0,
  };
}

function compileSigns(language: Language): Pick<Dialect, 'signs' | 'signPairs'> {
  const signs = new Uint8Array(128).fill(Tok.Operator);
  const signPairs = new Uint8Array(128 * 128);
  const set = (text: string, tok: Tok): void => {
    if (text.length === 1) signs[text.charCodeAt(0)] = tok;
    else signPairs[(text.charCodeAt(0) << 7) | text.charCodeAt(1)] = tok;
  };
  for (const text of wordsOf(USUAL_OPERATORS)) set(text, Tok.Operator);
  for (const [text, tok] of Object.entries(USUAL_SIGNS)) set(text, tok);
  for (const [text, mark] of Object.entries(language.marks ?? {})) set(text, MARK_TOKS[mark]);
  return { signs, signPairs };
}

function compileKeywords({ words = {}, caselessWords }: Language): Int32Array {
  const { soft, ...groups } = words;
  const toks = new Map<string, number>();
  for (const [group, list] of Object.entries(groups)) {
    for (const word of wordsOf(list)) toks.set(word, WORD_TOKS[group as keyof typeof groups]);
  }
  for (const word of wordsOf(soft)) if (toks.has(word)) toks.set(word, toks.get(word)! | SOFT);
  for (const [word, tok] of caselessWords ? Array.from(toks) : []) {
    toks.set(word.toUpperCase(), tok).set(word[0].toUpperCase() + word.slice(1), tok);
  }
  return keywordTable(toks);
}

function compile(language: Language): Dialect {
  const plainClass = new Uint8Array(256).fill(ByteClass.Sign, 0x21, 0x7f).fill(ByteClass.Name, 0x80);
  const classify = (signs: string, byteClass: ByteClass): void => {
    for (const byte of bytesOf(signs)) plainClass[byte] = byteClass;
  };
  plainClass.fill(ByteClass.Name, 0x41, 0x5b).fill(ByteClass.Name, 0x61, 0x7b).fill(ByteClass.Digit, 0x30, 0x3a);
  classify(`_${language.nameSigns ?? ''}`, ByteClass.Name);
  classify('([{', ByteClass.Opener);
  classify(')]}', ByteClass.Closer);
  classify('\n', ByteClass.Newline);
  classify('\0', ByteClass.Zero);

  const namePart = plainClass.map((each) => (each === ByteClass.Name || each === ByteClass.Digit ? INNER_SIGN : 0));
  for (const byte of bytesOf(language.innerSigns ?? '')) namePart[byte] = INNER_SIGN;
  for (const byte of bytesOf(language.finalSigns ?? '')) namePart[byte] = FINAL_SIGN;

  const isSigil = new Uint8Array(256);
  for (const byte of bytesOf(language.nameSigns ?? '')) isSigil[byte] = 1;

  const forms = (language.forms ?? []).map(compileForm);
  const formsByByte: CompiledForm[][] = Array.from({ length: 256 }, () => []);
  const byteClass = plainClass.slice();
  for (const form of forms) {
    formsByByte[form.open[0]].push(form);
    byteClass[form.open[0]] = ByteClass.Special;
  }
  for (const byte of bytesOf((language.directives ? '#' : '') + (language.markup || language.page ? '<' : ''))) {
    byteClass[byte] = ByteClass.Special;
  }
  const startsIn = language.startsIn && compileForm(language.startsIn);
  const keywords = compileKeywords(language);
  return {
    language,
    byteClass,
    plainClass,
    namePart,
    isSigil,
    ...compileSigns(language),
    forms,
    formsByByte,
    startsIn,
    keywords,
  };
}

const compiled = new Map<Language, [Dialect, Rules]>();

/** The dialect of the file being scanned. */
export let dialect: Dialect;
/** Its row, with every switch present so that all rows have one shape for the optimiser. */
export let rules: Rules;

export function useLanguage(language: Language): void {
  if (dialect?.language === language) return;
  if (!compiled.has(language)) compiled.set(language, [compile(language), rulesOf(language)]);
  [dialect, rules] = compiled.get(language)!;
}

type Rules = ReturnType<typeof rulesOf>;

function rulesOf(language: Language) {
  return {
    directives: Boolean(language.directives),
    markup: Boolean(language.markup),
    indented: language.blocks === 'indent',
    lineEndsStatement: Boolean(language.lineEndsStatement),
    typeBefore: language.typePlace === 'before',
    typeAfter: language.typePlace === 'after',
    typeAfterColon: language.typePlace === 'afterColon',
    angleGenerics: language.generics === '<>',
    bracketGenerics: language.generics === '[]',
    bareMembers: language.bareFunctions !== undefined,
    bareTopLevel: language.bareFunctions === 'everywhere',
    assignmentDeclares: Boolean(language.assignmentDeclares),
    assignedMembers: Boolean(language.assignedMembers),
    inferredResults: Boolean(language.inferredResults),
    receiverParameter: Boolean(language.receiverParameter),
    structLiterals: Boolean(language.structLiterals),
    hasPaths: hasPathSign(language),
    pathsOnlyByScope: Boolean(language.pathsOnlyByScope),
    genericsFollowNames: Boolean(language.genericsFollowNames),
    calledComponents: Boolean(language.calledComponents),
    assignedArguments: Boolean(language.assignedArguments) || language.blocks === 'indent',
    trailingClosures: Boolean(language.trailingClosures),
    implicitParameter: language.conventions?.implicitParameter,
    closuresHaveReceivers: Boolean(language.closuresHaveReceivers),
    keysEnum: language.conventions?.keysEnum,
    delegateWord: language.conventions?.delegateWord,
    dataWord: language.conventions?.dataWord,
    placeholder: language.conventions?.placeholder,
    callableTraits: Boolean(language.callableTraits),
    innerClasses: Boolean(language.innerClasses),
    eventType: language.conventions?.eventType ?? '',
    objectLiterals: Boolean(language.objectLiterals),
    initializers: Boolean(language.initializers),
    readsLiterals: Boolean(
      language.objectLiterals || language.structLiterals || language.initializers || language.designators,
    ),
    shorthandKeys: Boolean(language.shorthandKeys),
    keysMayBeValues: Boolean(language.keysMayBeValues),
    typeLiterals: Boolean(language.typeLiterals),
    notesTypes: Boolean(language.typeLiterals) || language.typePlace === 'before',
    intersections: Boolean(language.intersections),
    overloads: Boolean(language.overloads),
    readsArguments: Boolean(language.overloads || language.inferredTypeArguments),
    separateMethodNames: Boolean(language.separateMethodNames),
    membersNamedAsTypes: Boolean(language.membersNamedAsTypes),
    variantPatterns: Boolean(language.variantPatterns),
    blocksAreValues: Boolean(language.blocksAreValues),
    comprehensions: Boolean(language.comprehensions),
    bareCaseLabels: Boolean(language.bareCaseLabels),
    inlineDeclarations: Boolean(language.inlineDeclarations),
    directInitializers: Boolean(language.directInitializers),
    trailingResults: Boolean(language.trailingResults),
    oldStyleParameters: Boolean(language.oldStyleParameters),
    declaratorsFollowTypes: Boolean(language.declaratorsFollowTypes),
    bracketedDecorators: Boolean(language.bracketedDecorators),
    textMacros: Boolean(language.textMacros),
    constWord: language.conventions?.constWord,
    voidWord: language.conventions?.voidWord,
    restWord: language.conventions?.restWord,
    keysWord: language.conventions?.keysWord,
    checkWord: language.conventions?.checkWord,
    catchWord: language.conventions?.catchWord,
    friendWord: language.conventions?.friendWord,
    selfType: language.conventions?.selfType,
    bracedTypes: wordsOf(language.conventions?.bracedTypes),
    yieldWord: language.conventions?.yieldWord,
    matchWord: language.conventions?.matchWord,
    typeOperators: wordsOf(language.conventions?.typeOperators),
    anonymousClasses: Boolean(language.anonymousClasses),
    pipeClosures: Boolean(language.pipeClosures),
    bangMacros: Boolean(language.bangMacros),
    hasPhrases: language.phrases !== undefined,
    phraseCalls: Boolean(language.phraseCalls),
    isPage: language.page !== undefined,
    caselessWords: Boolean(language.caselessWords),
    keywordMembers: Boolean(language.keywordMembers),
    bareConditions: Boolean(language.bareConditions),
    closedFunctions: Boolean(language.closedFunctions),
    capitalsAreTypes: Boolean(language.capitalsAreTypes),
    membersDropSigils: Boolean(language.membersDropSigils),
    dottedModules: Boolean(language.dottedModules),
    importBindsRoot: language.importBinds === 'root',
    importBindsLast: language.importBinds === 'last',
    nestedNamespaces: language.namespaces === 'nested',
    flatNamespaces: language.namespaces === 'flat',
    keywordConstraints: Boolean(language.keywordConstraints),
    importBindsAll: language.importBinds === 'all',
    explicitExports: Boolean(language.explicitExports),
    relativeModules: language.conventions?.rootModule !== undefined,
    typeTest: language.conventions?.typeTest,
    hasTemplates: language.words?.template !== undefined,
    indexedPointers: Boolean(language.indexedPointers),
    globalWords: language.conventions?.globalWords,
    guardStarts: language.conventions?.guardStarts,
    exportsObject: language.conventions?.exportsObject,
    prototypeMember: language.conventions?.prototypeMember,
    publicByCapital: language.publicBy === 'capital',
    accessSections: Boolean(language.accessSections),
    publicByDefault: language.publicBy === 'default',
    inferredTypes: wordsOf(language.conventions?.inferredTypes),
    staticDecorators: wordsOf(language.conventions?.staticDecorators),
    accessorDecorators: wordsOf(language.conventions?.accessorDecorators),
    constructors: wordsOf(language.conventions?.constructors),
  };
}
