import type { Style } from '../settings.ts';
import { isLogEntry, stepOf } from './kinds.ts';
import type { Line } from './lines.ts';

/** Lines of one shape: the same words around different values. */
interface Family {
  /** How sure it is that these lines are chatter. Rows of data look alike too, and each of them is an answer. */
  evidence: keyof typeof FOLD_FROM;
  size: number;
  hasShownOne: boolean;
}

/** The size from which a family is folded. */
const FOLD_FROM = { step: 4, log: 6, sentence: 16, label: 100, row: 2000 };
/** A word that takes this many forms in one place of otherwise equal lines is a name, not a status. */
const NAME_VARIETY = 8;
/** Without a sign of being chatter, families fold only where they make up this share of the output. */
const DOMINANT_SHARE = 0.5;
const MAX_FAMILIES = 20_000;
const MAX_SHAPE_LENGTH = 400;

const VALUE = /[\w.:@~%+\\/-]*(?:[\d/\\@]|[a-z]_|_[a-z]|\w\.\w|::)[\w.:@~%+\\/-]*/g;
const UNIT = /#(?: ?(?:[kKMG]i?)?B(?:\/s)?| (?:ms|s|bytes))\b/g;
const TABULAR =
  /\S(?: {2,}|\t)\S.*(?: {2,}|\t)\S|\S\t\S|[|│].*[|│]|(?:[^\s,]*,){2}\S|^\s*[{["│├└]\W|^\s*[{"]|^\s*(?:- )?[\w.-]+(?:: |=| = )\S+$/;
const COMMAND_ECHO = /^\S+(?: \S+)*?(?: --?[A-Za-z]\S*(?: [^\s-]\S*)?){3}/;
const SOURCE_CODE = /[;{]$|^\s*(?:def|return|if|for|import|const|let|raise|assert)\b/;
/** Lines of a diff, and lines that name a place in the source, say something each. */
const NEVER_FOLDED = /^\s*[+<>-](?![->])(?!.*(?:@\d|==\d))|^\S+\.\w+[:(]\d+[:,)]/;

function evidenceOf(line: Line, shape: string): Family['evidence'] {
  const start = line.text.slice(0, MAX_SHAPE_LENGTH);
  if (line.kind === 'warning' || isLogEntry(start) || COMMAND_ECHO.test(start) || /^ok\s/.test(start)) return 'log';
  if (TABULAR.test(start) || SOURCE_CODE.test(start)) return 'row';
  const words = shape.match(/\p{L}{2,}/gu)?.length ?? 0;
  return words >= 2 ? 'sentence' : words === 1 ? 'label' : 'row';
}

const shapeOf = (text: string) => text.replace(VALUE, '#').replace(UNIT, '#').replace(/\s+/g, ' ');

/** Each way to read one of a shape's words as a name. */
function* variantsOf(shape: string): Generator<string> {
  const words = [...shape.matchAll(/\p{L}[\p{L}-]*/gu)];
  if (words.length < 2 || words.length > 16) return;
  for (const { 0: word, index } of words) yield `${shape.slice(0, index)}#${shape.slice(index + word.length)}`;
}

/** The lines that differ from the rest of their family in a value that hardly ever changes, such as a status. */
function outliersOf(lines: readonly Line[]): Line[] {
  if (lines.length < 20) return [];
  const rows = lines.map((line) => line.text.slice(0, MAX_SHAPE_LENGTH).match(VALUE) ?? []);
  return rows[0].flatMap((_, column) => {
    const counts = new Map<string, number>();
    for (const row of rows) if (counts.set(row[column], (counts.get(row[column]) ?? 0) + 1).size > 6) return [];
    const isRare = (value = '') => counts.get(value)! <= lines.length / 20 && /^(\d+|\D+)$/.test(value);
    return lines.filter((_line, index) => isRare(rows[index][column]));
  });
}

/** Folds the lines that many others resemble, and keeps the rare ones. Remembers shapes from batch to batch. */
export class Families {
  readonly #style: Style;
  readonly #families = new Map<string, Family>();
  /** For a shape with one word taken as a name, the shapes that it would unite. */
  readonly #variants = new Map<string, Set<string>>();
  #linesSeen = 0;
  #linesAlike = 0;

  constructor(style: Style) {
    this.#style = style;
  }

  /** Whether lines of this shape have already been common. */
  knows(line: Line): boolean {
    return (this.#families.get(this.#keyOf(line))?.size ?? 0) >= FOLD_FROM.log;
  }

  fold(lines: readonly Line[], isLast: boolean): void {
    if (this.#families.size + this.#variants.size > MAX_FAMILIES) this.#forgetRareShapes();
    const open = lines.filter((line) => line.fate === 'open' && line.kind !== 'blank');
    const members = this.#group(open.filter((line) => this.#mayFold(line)));
    const ripe = [...members].filter(([family]) => family.size >= this.#foldFrom(family));
    this.#linesSeen += open.length;
    for (const [, alike] of ripe) this.#linesAlike += alike.length;
    const dominate = this.#style.aggressive || this.#linesAlike >= this.#linesSeen * DOMINANT_SHARE;

    for (const [family, alike] of ripe) {
      const isChatter = family.evidence === 'step' || family.evidence === 'log';
      if (!isChatter && !dominate) continue;
      for (const line of alike) line.fate = 'folded';
      const examples = family.evidence === 'step' ? [] : outliersOf(alike);
      if (!family.hasShownOne && family.evidence !== 'step') examples.push(alike[0]);
      if (isLast && (family.evidence !== 'log' || alike[0].kind === 'summary')) examples.push(alike.at(-1)!);
      for (const line of examples) line.fate = 'kept';
    }
    for (const family of members.keys()) family.hasShownOne = true;
  }

  #mayFold({ kind, text }: Line): boolean {
    return kind !== 'failure' && kind !== 'frame' && (this.#style.aggressive || !NEVER_FOLDED.test(text));
  }

  #foldFrom({ evidence }: Family): number {
    return this.#style.aggressive ? 3 : FOLD_FROM[evidence];
  }

  #keyOf({ text, kind }: Line): string {
    const start = text.slice(0, MAX_SHAPE_LENGTH);
    const step = kind === 'plain' ? stepOf(start) : undefined;
    return step === undefined ? shapeOf(start) : `\0${shapeOf(step).replace(/[# ]+/g, ' ').trim()}`;
  }

  #group(lines: readonly Line[]): Map<Family, Line[]> {
    const shapes = lines.map((line) => this.#keyOf(line));
    // A warning that names something else is another warning.
    const plainShapes = new Set(shapes.filter((_, index) => lines[index].kind === 'plain'));
    const united = this.#unite(plainShapes);
    const members = new Map<Family, Line[]>();
    lines.forEach((line, index) => {
      const shape = united.get(shapes[index]) ?? shapes[index];
      let family = this.#families.get(shape);
      if (!family) {
        family = { evidence: shape[0] === '\0' ? 'step' : evidenceOf(line, shape), size: 0, hasShownOne: false };
        this.#families.set(shape, family);
      }
      family.size++;
      if (!members.get(family)?.push(line)) members.set(family, [line]);
    });
    return members;
  }

  /** Maps the shapes that differ only in a name to the shape that they share. */
  #unite(shapes: Set<string>): Map<string, string> {
    const variants = [...shapes].map((shape) => [shape, [...variantsOf(shape)]] as const);
    for (const [shape, own] of variants) {
      for (const variant of own) {
        const united = this.#variants.get(variant);
        if (!united) this.#variants.set(variant, new Set([shape]));
        else if (united.size < NAME_VARIETY) united.add(shape);
      }
    }
    return new Map(
      variants.flatMap(([shape, own]) => {
        const shared = own.find((variant) => this.#variants.get(variant)!.size >= NAME_VARIETY);
        return shared === undefined ? [] : [[shape, shared]];
      }),
    );
  }

  #forgetRareShapes(): void {
    for (const [shape, { size }] of this.#families) if (size < FOLD_FROM.log) this.#families.delete(shape);
    for (const [shape, { size }] of this.#variants) if (size < NAME_VARIETY) this.#variants.delete(shape);
    if (this.#families.size + this.#variants.size > MAX_FAMILIES / 2)
      [this.#families, this.#variants].map((map) => map.clear());
  }
}
