import path from 'node:path';
import { messageOf, UserError } from '../../base/errors.ts';
import { type Data, didYouMean, isData } from '../scopes/formats.ts';
import { parseYaml } from '../scopes/yaml.ts';

export const SKILL_FILE = 'SKILL.md';
const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_NAME_LENGTH = 64;

const FRONTMATTER = /^(\s*---[ \t]*\n)((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** A field's text on its key's line, with the indented lines that continue it. */
const TEXT_FIELD = /^(?!name:|metadata:)([\w-]+):[ \t]+([^\s|>].*(?:\n[ \t]+\S.*)*)/gm;
const QUOTED_OR_UNCLOSED = /^(?:(["'])[^]*\1\s*(?:#.*)?|"[^"]*|'[^']*|\[[^\]]*|\{[^}]*)$/;

export interface SkillText {
  description: string;
  body: string;
  warnings: string[];
}

/** A valid name is also a safe folder name. */
export function checkName(name: string): void {
  if (/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name) && name.length <= MAX_NAME_LENGTH) return;
  throw new UserError(
    `"${name}" is not a valid name. Use lowercase letters, digits and single hyphens, at most ${MAX_NAME_LENGTH}.`,
  );
}

/** A longer one is used all the same, but other agents may refuse the skill. */
export function checkDescription({ length }: string): void {
  if (length <= MAX_DESCRIPTION_LENGTH) return;
  throw new UserError(`Its description has ${length} characters. Keep it to ${MAX_DESCRIPTION_LENGTH}.`);
}

function withTextQuoted(yaml: string): string {
  return yaml.replace(TEXT_FIELD, (all, key: string, text: string) => {
    const lineBreaks = all.replace(/.+/g, '');
    return QUOTED_OR_UNCLOSED.test(text) ? all : `${key}: ${JSON.stringify(text.replace(/\s+/g, ' '))}${lineBreaks}`;
  });
}

/** YAML takes `: `, `[` and ` #` in unquoted text for syntax, where the author meant words. */
function parseFrontmatter(yaml: string, warnings: string[]): Data {
  try {
    const data = parseYaml(yaml);
    const isCut = /^description:[ \t]+[^\s"'|>].* #\S/m.test(yaml);
    if (!isCut && !Array.isArray(data.description)) return data;
  } catch {
    // The second attempt reports what quoting does not mend.
  }
  warnings.push('Put text that holds ": ", " #" or brackets in quotes, or other agents will misread the frontmatter.');
  return parseYaml(withTextQuoted(yaml));
}

function requiredText(data: Data, key: string): string {
  const value = data[key];
  if (value !== undefined && value !== null && typeof value !== 'object' && String(value).trim()) return String(value);
  const misspelt = Object.keys(data).find((each) => each !== key && didYouMean(each, [key]));
  throw new UserError(`Its frontmatter needs a "${key}" with some text${misspelt ? `, not "${misspelt}"` : ''}.`);
}

/** Reads a SKILL.md with plain line feeds, or says why it is no skill for a folder of that name. */
export function parseSkill(folderName: string, text: string): SkillText {
  const match = FRONTMATTER.exec(text);
  if (!match) throw new UserError('It must start with frontmatter: "name" and "description" between two `---` lines.');
  const [head, opening, yaml] = match;
  const warnings: string[] = [];
  let data: Data;
  try {
    data = parseFrontmatter(opening.replace(/.+/g, '') + yaml, warnings); // Blank lines keep the line numbers true.
  } catch (error) {
    throw new UserError(`Its frontmatter is not valid YAML: ${messageOf(error)}`);
  }
  const name = requiredText(data, 'name');
  const description = requiredText(data, 'description').replace(/\s+/g, ' ').trim();
  checkName(name);
  if (name !== folderName) throw new UserError(`Its name "${name}" must equal its folder's name, "${folderName}".`);
  if (data.metadata && !isData(data.metadata)) warnings.push('"metadata" should hold `key: value` lines.');
  return {
    description,
    body: text
      .slice(head.length)
      .replace(/^\s*\n/, '')
      .trimEnd(),
    warnings,
  };
}

/** A path within a skill in its one spelling. One that could leave the skill is refused. */
export function normalizeSkillPath(name: string): string {
  const parts = name.split(/[/\\]/);
  if (parts.includes('..') || parts[0] === '' || /[:\0]/.test(name)) {
    throw new UserError(`"${name}" is not a path within the skill. Give one such as references/notes.md.`);
  }
  return path.posix.join(...parts);
}
