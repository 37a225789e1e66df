import fs from 'node:fs';
import path from 'node:path';
import { EXIT_NEEDS_DECISION, UserError } from '../../base/errors.ts';
import { isInside } from '../../base/paths.ts';
import { decodeText } from '../../base/text.ts';
import { waitingNotice } from '../scopes/approvals.ts';
import { readBounded } from '../scopes/read.ts';
import { realPathOf } from '../scopes/workspace.ts';
import { BUILT_IN_SKILLS, type Skill, type SkillList } from './load.ts';
import { normalizeSkillPath, parseSkill } from './parse.ts';
import { searchSkills } from './search.ts';

const MAX_LISTED_FILES = 100;

export interface OpenedSkill extends Skill {
  /** The instructions, without the frontmatter. */
  body: string;
  /** Supporting files, nearest first, as `readSkillFile` takes them. */
  supportingFiles: string[];
  /** There are more supporting files than are listed. */
  hasMoreFiles: boolean;
}

/** The skill of that name, or else why there is none. */
export function findSkill({ skills, problems, waiting }: SkillList, name: string): Skill {
  const skill = skills.find((each) => each.name === name.trim().toLowerCase());
  if (skill) return skill;
  const isAbout = ({ file }: { file: string }) =>
    [file, path.dirname(file)].some((each) => path.basename(each) === name);
  const [problem, link] = [problems.find(isAbout), waiting.find(isAbout)];
  if (link) throw new UserError(waitingNotice([link]), EXIT_NEEDS_DECISION);
  if (problem) throw new UserError(`${problem.file}: ${problem.message}`);
  const nearest = searchSkills(skills, name).slice(0, 5);
  const next = nearest.length > 0 ? `Nearest: ${nearest.map((each) => each.name).join(', ')}.` : 'List or search them.';
  throw new UserError(`There is no skill "${name}". ${next}`);
}

/** Links to folders are not entered, so there are no loops. */
function supportingFilesOf(skillFile: string): string[] {
  const [files, folders] = [[] as string[], ['']];
  for (const folder of folders) {
    if (files.length > MAX_LISTED_FILES) break;
    for (const entry of fs.readdirSync(path.join(path.dirname(skillFile), folder), { withFileTypes: true })) {
      const name = path.posix.join(folder, entry.name);
      if (/^(?:\.|node_modules$|__pycache__$)/.test(entry.name) || name === path.basename(skillFile)) continue;
      (entry.isDirectory() ? folders : files).push(name);
    }
  }
  return files;
}

function skillText({ name, file }: Skill): string {
  return file ? decodeText(fs.readFileSync(file)).replace(/\r\n?/g, '\n') : BUILT_IN_SKILLS[name];
}

export function openSkill(skill: Skill): OpenedSkill {
  const files = skill.file ? supportingFilesOf(skill.file) : [];
  const { description, body } = parseSkill(skill.name, skillText(skill));
  const supportingFiles = files.slice(0, MAX_LISTED_FILES);
  return { ...skill, description, body, supportingFiles, hasMoreFiles: files.length > MAX_LISTED_FILES };
}

/** What a model reads when it loads a skill. */
export function renderSkill({ body, file, supportingFiles, hasMoreFiles }: OpenedSkill): string {
  if (!file || supportingFiles.length === 0) return body;
  const lines = [...supportingFiles, ...(hasMoreFiles ? ['and more'] : [])].map((name) => `- ${name}`);
  return `${body}\n\nSupporting files, to read when needed, in ${path.dirname(file)}:\n${lines.join('\n')}`;
}

/** A supporting file's text. A link may lead to a neighbouring skill, and no further. */
export function readSkillFile(skill: Skill, name: string): string {
  const relative = normalizeSkillPath(name);
  const missing = new UserError(`The skill "${skill.name}" has no file ${relative}. Load the skill to see its files.`);
  if (!skill.file) throw missing;
  const folder = path.dirname(skill.file);
  const file = realPathOf(path.join(folder, relative));
  // Dotfile managers link each file on its own, so the real SKILL.md's folder counts too, if it is the skill's.
  const source = path.dirname(realPathOf(skill.file));
  const homes = [
    realPathOf(path.dirname(folder)),
    realPathOf(folder),
    ...(path.basename(source) === skill.name ? [source] : []),
  ];
  const isOpenIn = (home: string) => isInside(home, file) && !/(?:^|[/\\])\./.test(path.relative(home, file));
  if (!homes.some(isOpenIn)) throw new UserError(`${relative} is a hidden file, or links outside the skill.`);
  const bytes = readBounded(file);
  if (!bytes) throw missing;
  const text = decodeText(bytes);
  if (text.includes('\0')) throw new UserError(`${relative} is not text. It lies at ${file}.`);
  return text;
}
