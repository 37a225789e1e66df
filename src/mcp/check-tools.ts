import path from 'node:path';
import * as z from 'zod';
import { verifyText } from '../code/change/verify/verify.ts';
import { compareVersions, findVersion } from '../code/change/versions/compare.ts';
import { parseContract, readContract } from '../code/change/warrant/read-contract.ts';
import { warrantOf } from '../code/change/warrant/warrant.ts';
import { renderVerification } from '../code/report/verify.ts';
import { renderWarrant } from '../code/report/warrant.ts';
import { projectPath } from '../code/sync/project-path.ts';
import { defineTool, flag, text } from './tool.ts';

export const warrantTool = defineTool({
  name: 'reliary_warrant',
  description:
    'Is my change finished? Finds references to removed or renamed definitions, and calls left at an old arity.',
  parameters: {
    base: text.optional().describe('revision, default HEAD'),
    head: text.optional().describe('default: working tree'),
    contract: text.optional().describe('file or JSON'),
    strict_unseen: flag,
  },
  answer({ base = 'HEAD', head, contract: given, strict_unseen: strictUnseen }, snapshot, project) {
    const working = { ...project, snapshot };
    const file = given?.startsWith('{') ? undefined : projectPath(project, given);
    const contract = file
      ? readContract(path.resolve(project.root, file))
      : given === undefined
        ? undefined
        : parseContract(given, 'argument');
    const comparison = compareVersions(
      working,
      findVersion(working, base),
      head === undefined ? undefined : findVersion(working, head),
    );
    return renderWarrant(warrantOf(working, comparison, { contract, strictUnseen, ownFiles: file ? [file] : [] }));
  },
});

export const verifyTool = defineTool({
  name: 'reliary_verify',
  description:
    'Check a draft answer\'s claims: "X is defined|called at F:N", "F:N", "A calls B". A false one gets the real place.',
  parameters: { text, tol: z.int().min(0).optional().describe('lines, default 1') },
  answer: (args, snapshot, { root }) => renderVerification(verifyText(snapshot, root, args.text, args.tol)),
});
