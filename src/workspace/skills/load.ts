import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.ts';
import { approvalsFile } from '../scopes/approvals.ts';
import { type Findings, ScopeReader } from '../scopes/read.ts';
import { realPathOf, type Scope, type Workspace } from '../scopes/workspace.ts';
import reliantConfig from './built-in/reliant-config.md';
import skillAuthoring from './built-in/skill-authoring.md';
import { DescriptionCache } from './cache.ts';
import { parseSkill, SKILL_FILE } from './parse.ts';

/** Highest priority first. The built-in skills come after all of them. */
const ROOTS: [Scope, string][] = [
  ['local', '.reliant.local'],
  ['project', '.reliant'],
  ['project', '.claude'],
  ['project', '.codex'],
  ['project', '.agents'],
  ['global', '.reliant'],
  ['global', '.claude'],
  ['global', '.codex'],
];

export const BUILT_IN_SKILLS: Record<string, string> = {
  'reliant-config': reliantConfig,
  'skill-authoring': skillAuthoring,
};

export interface Skill {
  name: string;
  description: string;
  scope: Scope | 'built-in';
  /** Its SKILL.md. A built-in skill has none. */
  file?: string;
  /** It lies in a root of ours, where we may edit it. */
  managed: boolean;
  /** The skills of this name in lower roots, which it hides. */
  shadows: Skill[];
}

export interface SkillList extends Findings {
  /** The winner of each name, in the order of the roots and then by name. */
  skills: Skill[];
  /** A change in or below any of these, which need not exist yet, may change the list. */
  files: string[];
}

function skillRoots({ scopes, home, root }: Workspace) {
  return ROOTS.filter(([scope]) => scopes.includes(scope)).map(([scope, owner]) => ({
    scope,
    folder: path.join(scope === 'global' ? home : root, owner, 'skills'),
    managed: owner.startsWith('.reliant'),
  }));
}

/** The SKILL.md of a folder, in whatever letter case: where it was written, the case may not have mattered. */
function findSkillFile(folder: string): { file: string; stats: fs.Stats } {
  const exact = folder + path.sep + SKILL_FILE;
  const stats = fs.lstatSync(exact, { throwIfNoEntry: false });
  if (stats) return { file: exact, stats };
  if (!fs.existsSync(folder)) throw new UserError('It is a link to a folder that does not exist.');
  const name = fs.readdirSync(folder).find((each) => each.toLowerCase() === SKILL_FILE.toLowerCase());
  if (name === undefined) throw new UserError(`It has no ${SKILL_FILE}.`);
  return { file: path.join(folder, name), stats: fs.lstatSync(path.join(folder, name)) };
}

function readDescription(reader: ScopeReader, name: string, file: string) {
  const problemsBefore = reader.findings.problems.length;
  const { description, warnings } = parseSkill(name, reader.text(file) ?? '');
  for (const warning of warnings) reader.warn(file, warning);
  return { description, isFaultless: reader.findings.problems.length === problemsBefore };
}

/** `seen` holds real paths, so that a skill which several roots link to is listed once. */
function* skillsIn(reader: ScopeReader, root: ReturnType<typeof skillRoots>[number], seen: Set<string>) {
  const { scope, managed } = root;
  const entries = reader.list(scope, root.folder).filter((entry) => !entry.isFile() || entry.name === SKILL_FILE);
  const realRoot = entries.length > 0 && realPathOf(root.folder);
  if (!realRoot || seen.has(realRoot)) return;
  seen.add(realRoot);
  const cache = new DescriptionCache(reader.workspace.env, realRoot);
  for (const entry of entries) {
    const { name } = entry;
    const folder = root.folder + path.sep + name;
    const found = reader.attempt(folder, () => {
      if (entry.isFile()) throw new UserError("It belongs in a folder that has the skill's name.");
      return entry.isSymbolicLink() && !reader.admits(scope, folder) ? undefined : findSkillFile(folder);
    });
    if (!found) continue;
    const { file } = found;
    const skill = reader.attempt(file, (): Skill | undefined => {
      const isLinked = found.stats.isSymbolicLink() || entry.isSymbolicLink();
      const realFile = isLinked ? realPathOf(file) : realRoot + file.slice(root.folder.length);
      if (seen.has(realFile) || (isLinked && !reader.admits(scope, file))) return undefined;
      const stats = isLinked ? fs.statSync(file, { throwIfNoEntry: false }) : found.stats;
      if (!stats) throw new UserError('It is a link to a file that does not exist.');
      const description = cache.descriptionOf(name, stats, () => readDescription(reader, name, file));
      seen.add(realFile);
      return { name, description, scope, file, managed, shadows: [] };
    });
    if (skill) yield skill;
  }
  cache.save();
}

export function listSkills(workspace: Workspace): SkillList {
  const reader = new ScopeReader(workspace);
  const [roots, seen] = [skillRoots(workspace), new Set<string>()];
  const builtIn = Object.entries(BUILT_IN_SKILLS).map(([name, text]): Skill => {
    return { name, description: parseSkill(name, text).description, scope: 'built-in', managed: false, shadows: [] };
  });
  const winners = new Map<string, Skill>();
  for (const skill of [...roots.flatMap((root) => [...skillsIn(reader, root, seen)]), ...builtIn]) {
    if (winners.has(skill.name)) winners.get(skill.name)!.shadows.push(skill);
    else winners.set(skill.name, skill);
  }
  const files = [...roots.map(({ folder }) => folder), approvalsFile(workspace)];
  return { skills: [...winners.values()], files, ...reader.findings };
}
