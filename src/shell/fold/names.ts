/** A word that takes this many forms between the same neighbours is a name, not a status. */
const NAME_VARIETY = 8;
const MAX_SLOTS = 8000;
const WORD = /(\p{L}[\p{L}-]*)/u;

/** Words stand at the odd positions of `parts`, between what parts them. */
const slotOf = (parts: readonly string[], at: number) =>
  `${parts.length}.${at}${parts[at - 2]}${parts[at - 1]}#${parts[at + 1]}${parts[at + 2]}`;

/** Learns which words of similar lines are names, such as the user in `user ada signed in`. */
export class Names {
  /** The words seen in each slot. */
  readonly #slots = new Map<string, string[]>();

  /** Maps the shapes that hold names to the same with `#` for each. */
  mask(shapes: ReadonlySet<string>): Map<string, string> {
    if (this.#slots.size >= MAX_SLOTS) this.#slots.clear();
    const learnt: string[] = [];
    // Text with no end of new slots is prose, and has no names to learn.
    for (const shape of shapes) if (this.#slots.size < MAX_SLOTS && this.#learn(shape)) learnt.push(shape);
    const isName = (parts: string[], at: number) => this.#slots.get(slotOf(parts, at))?.length === NAME_VARIETY;
    return new Map(
      learnt.map((shape) => {
        const parts = shape.split(WORD);
        const masked = parts.map((part, at) => (at % 2 === 1 && isName(parts, at) ? '#' : part)).join('');
        return [shape, WORD.test(masked) ? masked : shape];
      }),
    );
  }

  #learn(shape: string): boolean {
    const parts = shape.split(WORD, 61);
    if (parts.length <= 3 || parts.length > 60) return false;
    for (let at = 1; at < parts.length; at += 2) {
      const slot = slotOf(parts, at);
      const words = this.#slots.get(slot);
      if (!words) this.#slots.set(slot, [parts[at]]);
      else if (words.length < NAME_VARIETY && !words.includes(parts[at])) words.push(parts[at]);
    }
    return true;
  }
}
