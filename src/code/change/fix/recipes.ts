// Which recipe a task asks for. A task that fits none whole goes to a model.
import type { SubjectRequest } from '../../query/subject.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Project, projectPath } from '../../sync/project-path.ts';
import { planDocComment } from './add-doc.ts';
import { planImport } from './add-import.ts';
import type { FixOptions } from './choose.ts';
import type { Plan } from './plan.ts';
import { planRemoval } from './remove-dead.ts';
import { planRename } from './rename.ts';

export interface Recipe {
  name: 'rename' | 'remove dead' | 'add import' | 'add doc comment';
  plan(snapshot: Snapshot, project: Project, cwd: string, options?: FixOptions): Plan;
}

const SORT =
  '(?:the\\s+)?(?:(?:function|fn|method|class|struct|type|interface|trait|enum|field|variable|constant|macro|symbol|code)\\s+)?';
const word = (group: string): string => `[\`'"]?(?<${group}>[^\\s\`'"]+?)(?:\\(\\))?[\`'"]?`;
/** A file has an ending or a folder, or is quoted, which tells "in a.py" from "in general". */
const file = (group: string): string => `(?<${group}>["'\`].+?["'\`]|(?:(?!\\s(?:to|in|into)\\s).)*?[./\\\\][^\\s.]+?)`;
const NAMED = `${SORT}${word('name')}`;
const PLACE = (group: string): string => `(?:\\s+(?:in|at|from)\\s+${file(group)})?`;

const FORMS: [Recipe['name'], string][] = [
  ['rename', `rename\\s+${NAMED}${PLACE('place')}\\s+(?:to|as|->)\\s+${word('to')}${PLACE('latePlace')}`],
  [
    'remove dead',
    `(?:remove|delete)\\s+(?:the\\s+)?(?:dead|unused)\\s+(?!(?:code|functions|imports|variables)(?:\\.?$|\\s+(?:in|from)\\s))${NAMED}${PLACE('place')}`,
  ],
  [
    'add import',
    `add\\s+(?:an\\s+)?import\\s+(?:of|for)\\s+${NAMED}(?:\\s+from\\s+${file('place')})?(?:\\s+(?:to|in|into)\\s+${file('into')})?`,
  ],
  ['add doc comment', `add\\s+(?:a\\s+)?doc(?:[\\s-]*comment|string)\\s+(?:to|for|on)\\s+${NAMED}${PLACE('place')}`],
];

const unquoted = (text: string | undefined) => text?.replace(/^(["'`])(.*)\1$/, '$2');

export function recipeFor(task: string): Recipe | undefined {
  for (const [recipe, form] of FORMS) {
    const parts = new RegExp(`^${form}\\.?$`, 'i').exec(task.trim())?.groups;
    if (parts === undefined) continue;
    const plan: Recipe['plan'] = (snapshot, project, cwd, options = {}) => {
      const [, place, line] = /^(.*?)(?::(\d+))?$/s.exec(unquoted(parts.place ?? parts.latePlace) ?? '')!;
      const request: SubjectRequest = {
        name: parts.name,
        anchorFile: projectPath(project, place || undefined, cwd),
        anchorLine: line ? Number(line) : undefined,
      };
      if (recipe === 'add import')
        return planImport(snapshot, request, projectPath(project, unquoted(parts.into), cwd));
      if (recipe === 'add doc comment') return planDocComment(snapshot, request);
      return recipe === 'rename'
        ? planRename(snapshot, request, parts.to, options)
        : planRemoval(snapshot, request, options);
    };
    return { name: recipe, plan };
  }
  return undefined;
}
