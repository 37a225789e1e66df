import { messageOf, UserError } from '../../base/errors.ts';
import { type Data, didYouMean, isData } from '../scopes/formats.ts';
import { parseYaml } from '../scopes/yaml.ts';

export const SKILL_FILE = 'SKILL.md';
export const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_NAME_LENGTH = 64;

const FRONTMATTER = /^(\s*---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** A description without quotes, with the indented lines that continue it. */
const PLAIN_DESCRIPTION = /^description:[ \t]+(?![|>]|"[^"]*"\s*$|'[^']*'\s*$)(\S.*(?:\n[ \t]+\S.*)*)/m;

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

/** YAML takes `: ` and ` #` in an unquoted description for syntax, where the author meant words. */
function parseFrontmatter(yaml: string, warnings: string[]): Data {
  const quoted = () =>
    yaml.replace(PLAIN_DESCRIPTION, (all, text: string) => {
      const lineBreaks = all.replace(/.+/g, '');
      return `description: ${JSON.stringify(text.replace(/\s+/g, ' '))}${lineBreaks}`;
    });
  try {
    const data = parseYaml(yaml);
    if (typeof data.description === 'string' && !/ #\S/.test(PLAIN_DESCRIPTION.exec(yaml)?.[1] ?? '')) return data;
  } catch {
    // The second attempt reports what quoting does not mend.
  }
  const data = parseYaml(quoted());
  if (quoted() !== yaml) warnings.push('Put the description in quotes: other agents will misread it as it is.');
  return data;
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
