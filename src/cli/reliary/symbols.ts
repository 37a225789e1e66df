import { findChains } from '../../code/query/chains.ts';
import { describeSymbol, type DescribeRequest, outlineFile } from '../../code/query/describe.ts';
import { callGraph, type GraphRequest } from '../../code/query/graph.ts';
import { findMethods, type MethodsRequest } from '../../code/query/hierarchy.ts';
import { findCallers, findDefinitions, findReferences, type ReferenceRequest } from '../../code/query/references.ts';
import { DEFAULT_LIMIT } from '../../code/query/subject.ts';
import { renderChains, renderDescriptions, renderGraph, renderOutline } from '../../code/report/describe.ts';
import { renderDefinitions, renderMethods, renderReferences, renderUses } from '../../code/report/references.ts';
import { asFlag } from '../../code/report/sites.ts';
import type { Snapshot } from '../../code/snapshot.ts';
import { projectPath } from '../../code/sync/project-path.ts';
import type { Invocation } from '../command.ts';
import { type PathOption, printAnswer } from './snapshot.ts';

/** The flags are named as the request's fields are. */
type Flags = PathOption &
  Omit<ReferenceRequest & MethodsRequest & GraphRequest & DescribeRequest, 'name'> & {
    fileOnly?: boolean;
    to?: string;
  };

/** A command that asks `query` about the name that it is given. */
function askAboutName<T extends object>(
  query: (snapshot: Snapshot, request: Flags & { name: string }) => T,
  render: (answer: T, flags: Flags) => string,
) {
  return async (call: Invocation<Flags>): Promise<void> => {
    const { args, options, cwd } = call;
    await printAnswer(
      call,
      (snapshot, project) => {
        const [anchorFile, pathFilter] = [options.anchorFile, options.pathFilter].map((given) =>
          projectPath(project, given, cwd),
        );
        return query(snapshot, { ...options, name: args[0], anchorFile, pathFilter });
      },
      (answer) => render(answer, options),
    );
  };
}

export const def = askAboutName(findDefinitions, (answer) => renderDefinitions(answer, asFlag));
export const callers = askAboutName(findCallers, (answer, { fileOnly, limit }) =>
  renderUses(answer, asFlag, fileOnly, limit ?? DEFAULT_LIMIT),
);
export const refs = askAboutName(findReferences, (answer, { fileOnly }) => renderReferences(answer, asFlag, fileOnly));
export const methods = askAboutName(findMethods, (answer) => renderMethods(answer, asFlag));
export const describe = askAboutName(describeSymbol, (answer) => renderDescriptions(answer, asFlag));
const around = askAboutName(callGraph, (answer) => renderGraph(answer, asFlag));
const between = askAboutName(
  (snapshot, request) => findChains(snapshot, { ...request, to: request.to! }),
  (answer) => renderChains(answer, asFlag),
);
export const graph = (call: Invocation<Flags>): Promise<void> =>
  (call.options.to === undefined ? around : between)(call);

export async function outline(call: Invocation<Flags>): Promise<void> {
  await printAnswer(
    call,
    (snapshot, project) => outlineFile(snapshot, projectPath(project, call.args[0], call.cwd), call.options.limit),
    (answer) => renderOutline(answer, asFlag),
  );
}
