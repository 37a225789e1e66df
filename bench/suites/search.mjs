// How often search puts a file that defines a name first, when asked for the name as it stands, for its words, and for
// the name with one typo; and how often a misspelt `def` offers the right name. Names are 150 of each corpus's
// definitions, evenly spaced, of six letters or more. Each typo drops, doubles, changes or swaps a letter, in turn.
import { copyOf, definitionsOf, isChosen, reliary, SCORED } from '../code/setup.mjs';
import { median } from '../measure.mjs';

const SAMPLE = 150;

function misspelt(name, turn) {
  const places = [...name.matchAll(/[a-z](?=[a-z])/g)].map((match) => match.index);
  const at = places[(turn * 7) % places.length];
  const [letter, next] = [name[at], name[at + 1]];
  const slip = [next, letter + letter + next, (letter === 'e' ? 'a' : 'e') + next, next + letter][turn % 4];
  return name.slice(0, at) + slip + name.slice(at + 2);
}

export default async function search(report) {
  for (const corpus of SCORED.filter(isChosen)) {
    const root = copyOf(corpus);
    reliary.index(root);
    const server = await reliary.serve(root);
    const definitions = definitionsOf(corpus);
    const all = [...new Set(definitions.map(({ name }) => name))].filter(
      (name) => name.length >= 6 && /[a-z]{2}/.test(name),
    );
    const names = all.filter((_, at) => at % Math.ceil(all.length / SAMPLE) === 0);
    const times = [];

    async function isFirst(query, name) {
      const started = performance.now();
      const { text } = await server.callTool('reliary_search', { query });
      times.push(performance.now() - started);
      return definitions.some((each) => each.name === name && each.path === text.split('\n')[1]);
    }
    async function isOffered(typo, name) {
      const { text } = await server.callTool('reliary_find_references', { name: typo, def_only: true });
      return text.split(/[\s,]+/).includes(name);
    }

    const tasks = {
      'first for the name': (name) => isFirst(name, name),
      'first for its words': (name) => isFirst(name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase(), name),
      'first for a typo': (name, turn) => isFirst(misspelt(name, turn), name),
      'offered for a typo': (name, turn) => isOffered(misspelt(name, turn), name),
    };
    for (const [task, succeeds] of Object.entries(tasks)) {
      const missed = [];
      for (const [turn, name] of names.entries()) if (!(await succeeds(name, turn))) missed.push(name);
      report({
        measure: `${corpus}: ${task}`,
        value: 1 - missed.length / names.length,
        detail: missed.slice(0, 3).join(' '),
      });
    }
    report({ measure: `${corpus}: search p50`, value: median(times), unit: 'ms' });
    await server.close();
  }
}
