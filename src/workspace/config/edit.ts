// Only `yaml` keeps comments through an edit. Reading uses `js-yaml`, which takes a third of its CPU time, both to
// load and to read a thousand skills.
import { isMap, isScalar, parse, parseDocument } from 'yaml';
import { UserError } from '../../base/errors.ts';
import { approvalKey, pinOf } from '../scopes/approvals.ts';
import { type Edit, editFiles } from '../scopes/edit.ts';
import { checkValue } from '../scopes/fields.ts';
import type { Scope, Workspace } from '../scopes/workspace.ts';
import { parseYaml } from '../scopes/yaml.ts';
import { maskValue } from '../servers/secrets.ts';
import { declarationOf, SETTING_KEYS } from './keys.ts';
import { configFile } from './load.ts';

/** A value as typed on a command line: a number, true, false or a `[list]`, and otherwise the text itself. */
export function parseSettingValue(text: string): unknown {
  if (!/^(?:-?\d+(?:\.\d+)?|true|false|\[.*\])$/.test(text)) return text;
  return parseDocument(text).errors.length > 0 ? text : parse(text);
}

function setInYaml(text: string, key: string, value: unknown): string {
  const document = parseDocument(text);
  const keys = document.has(key) ? [key] : key.split('.');
  const parents = keys.slice(1).map((_, index) => keys.slice(0, index + 1));
  if (document.getIn(keys) === value) return text;
  if (isScalar(document.contents)) document.contents = null;
  for (const parent of parents) {
    const node = document.getIn(parent, true);
    if (node === undefined || isMap(node)) continue;
    if (document.getIn(parent) !== null && document.getIn(parent) !== undefined) {
      throw new UserError(`"${parent.join('.')}" holds a value, so it cannot hold "${key}". Unset it first.`);
    }
    document.setIn(
      parent,
      Object.assign(document.createNode({}), { commentBefore: isScalar(node) ? node.comment : null }),
    );
  }
  if (value !== undefined) document.setIn(keys, value);
  else document.deleteIn(keys);
  for (const parent of parents.toReversed()) {
    const node = document.getIn(parent, true);
    if (isMap(node) && node.items.length === 0 && !text.includes('#')) document.deleteIn(parent);
  }
  return document
    .toString({ lineWidth: 0, flowCollectionPadding: false, indent: /^ +(?=[\w"'])/m.exec(text)?.[0].length ?? 2 })
    .replace(/^\{\}\n$/, '');
}

/** Sets a key within an edit, or with undefined removes it. What the user sets is approved by that act. */
export function writeSetting(edit: Edit, scope: Scope, key: string, raw: unknown): string {
  if (!/^[\w-]+(?:\.[\w-]+)*$/.test(key)) throw new UserError(`"${key}" is not a key. Keys look like mcp.idleSeconds.`);
  const inside = Object.keys(SETTING_KEYS).find((each) => each.startsWith(`${key}.`));
  if (inside && raw !== undefined) throw new UserError(`"${key}" is a group of settings. Name one, such as ${inside}.`);
  if (scope === 'project' && typeof raw === 'string' && maskValue(raw, key) !== raw) {
    throw new UserError(
      `"${key}" looks like a secret, and the project's file is committed. Use --scope local or global.`,
    );
  }
  const declared = declarationOf(key);
  const value = declared && raw !== undefined ? checkValue(key, declared.field, raw) : raw;
  const file = configFile(edit.workspace, scope);
  edit.parse(scope, file, parseYaml);
  if (value !== undefined || edit.read(scope, file).text !== '')
    edit.update(scope, file, (text) => setInYaml(text, key, value));
  if (value === undefined) edit.revoke(approvalKey({ kind: 'setting', scope, name: key }));
  else if (declared?.guarded) edit.approve({ kind: 'setting', scope, name: key, pin: pinOf(value) });
  return file;
}

/** Returns the file that it wrote. */
export function setSetting(workspace: Workspace, scope: Scope, key: string, value: unknown): Promise<string> {
  return editFiles(workspace, (edit) => writeSetting(edit, scope, key, value));
}
