import type { Skill } from './load.ts';

const MENU_BYTES = 4096;
const MENU_DESCRIPTION_LENGTH = 240;

/** Words, cut so that `deploys` and `deploying` find `deploy`. */
function stems(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/(?<=.{3})(?:ing|ed|es|s)$/, ''));
}

/** The skills that share words with `query`, best first. A rare word counts for more, and most in the name. */
export function searchSkills<T extends Pick<Skill, 'name' | 'description'>>(skills: readonly T[], query: string): T[] {
  const ranked = skills.map((skill) => ({
    skill,
    texts: [skill.name, skill.description].map((text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ')} `),
    score: skill.name === query.trim().toLowerCase() ? Infinity : 0,
  }));
  for (const stem of new Set(stems(query))) {
    // Scripts that put no spaces between words can only be matched anywhere.
    const needle = /^[\p{Script=Latin}\p{N}]/u.test(stem) ? ` ${stem}` : stem;
    const holders = ranked.filter(({ texts }) => texts.some((text) => text.includes(needle)));
    const rarity = Math.log(1 + skills.length / holders.length);
    for (const holder of holders) {
      const isWholeWord = holder.texts.some((text) => text.includes(`${needle} `));
      holder.score += rarity * (holder.texts[0].includes(needle) ? 2 : 1) * (isWholeWord ? 1.25 : 1);
    }
  }
  return ranked
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ skill }) => skill);
}

/** Names and descriptions for a model, in the given order and within `maxBytes`, saying how many are left. */
export function skillMenu(skills: readonly Skill[], maxBytes = MENU_BYTES): string {
  const lines = (length: number) =>
    skills.map(({ name, description }) => {
      return `- ${name}: ${description.length > length ? `${[...description].slice(0, length).join('')}…` : description}`;
    });
  const whole = lines(Infinity).join('\n');
  if (Buffer.byteLength(whole) <= maxBytes) return whole;

  const more = (count: number) => `${count} more: search by keyword to find them.`;
  let room = maxBytes - more(skills.length).length;
  const shown = lines(MENU_DESCRIPTION_LENGTH).filter((line) => (room -= Buffer.byteLength(line) + 1) >= 0);
  return [...shown, ...(shown.length < skills.length ? [more(skills.length - shown.length)] : [])].join('\n');
}
