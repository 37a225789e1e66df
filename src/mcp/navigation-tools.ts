import { findDefinitions } from '../code/query/references.ts';
import { DEFAULT_SIMILAR_LIMIT, findSimilar } from '../code/query/similar.ts';
import { renderDefinitions } from '../code/report/references.ts';
import { renderSimilar } from '../code/report/similar.ts';
import { asToolArgument as spell } from '../code/report/sites.ts';
import { anchors, requestOf } from './subject.ts';
import { defineTool, limit, text } from './tool.ts';

export const gotoDefTool = defineTool({
  name: 'reliary_goto_def',
  description: 'Where a name is defined. With the anchor at a use, the definition that this use means.',
  parameters: { name: text, limit, ...anchors },
  answer: (args, snapshot, project) => renderDefinitions(findDefinitions(snapshot, requestOf(args, project)), spell),
});

export const similarTool = defineTool({
  name: 'reliary_similar',
  description: 'Near clones of a function or type, renamed ones too: code to reuse, or that needs the same fix.',
  parameters: { name: text, limit: limit.describe(`default ${DEFAULT_SIMILAR_LIMIT}`), ...anchors },
  answer: (args, snapshot, project) => renderSimilar(findSimilar(snapshot, requestOf(args, project)), spell),
});
