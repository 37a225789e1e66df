// How listing grows with the number of skills. Each figure is the median wall time of the built command in a
// throw-away home, in turns with a bare `node -e 0`, which is subtracted. Skills have the recommended frontmatter
// and 3 KB of instructions, and are spread over a project's root and a global one. The first listing, which
// fills the cache of descriptions, is a single run and is given on its own.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { raceInTurns, RELIANT, scratchFolder, timeCommand } from '../measure.mjs';

function workspaceWith(count) {
  const base = scratchFolder();
  const [home, cwd] = [path.join(base, 'home'), path.join(base, 'project')];
  for (let index = 0; index < count; index++) {
    const name = `task-${index}`;
    const folder = path.join(index % 2 ? home : cwd, '.reliant', 'skills', name);
    const description = `Carries out routine ${index} for the team. Use when the user asks for routine ${index} or its report.`;
    const frontmatter = `name: ${name}\ndescription: ${description}\ncompatibility: reliant\nmetadata:\n  owner: team`;
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(
      path.join(folder, 'SKILL.md'),
      `---\n${frontmatter}\n---\n${'1. Take the next step.\n'.repeat(130)}`,
    );
  }
  return { cwd, env: { HOME: home, USERPROFILE: home } };
}

export default async function skills(report) {
  const listing = [];
  for (const count of [10, 1000, 10_000]) {
    const options = workspaceWith(count);
    await setTimeout(2100); // Files that were just written are not cached.
    const first = timeCommand([process.execPath, RELIANT, 'skill', 'list'], options);
    const commands = [['list'], ['search', 'routine', '7'], ['load', 'task-7']];
    const runs = [['-e', '0'], ...commands.map((args) => [RELIANT, 'skill', ...args])];
    const [bare, ...times] = raceInTurns(
      runs.map((args) => () => timeCommand([process.execPath, ...args], options)),
      count > 1000 ? 3 : 7,
    );
    report({ measure: `first skill list, ${count} skills, over node -e 0`, value: first - bare, unit: 'ms' });
    for (const [index, [name]] of commands.entries()) {
      report({ measure: `skill ${name}, ${count} skills, over node -e 0`, value: times[index] - bare, unit: 'ms' });
    }
    listing.push(times[0] - bare);
  }
  report({ measure: 'skill list, 10,000 skills over 1,000', value: listing[2] / listing[1], unit: 'x', atMost: 10 });
}
