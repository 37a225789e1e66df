import path from 'node:path';
import { writeFileAtomic } from '../../base/atomic.ts';
import { sortedJson, warrantOf } from '../../code/change/warrant/warrant.ts';
import { renderWarrant } from '../../code/report/warrant.ts';
import { projectPath } from '../../code/sync/project-path.ts';
import type { Invocation } from '../command.ts';
import { note, print } from '../output.ts';
import { withComparison } from './comparison.ts';
import type { PathOption } from './snapshot.ts';

interface WarrantOptions extends PathOption {
  contract?: string;
  base?: string;
  head?: string;
  cert?: string;
  strictUnseen?: boolean;
  cache?: boolean;
}

const EXIT_CODES = { closed: 0, open: 1, indeterminate: 3 };

export async function warrantCommand(call: Invocation<WarrantOptions>): Promise<number> {
  const { options, cwd, globals } = call;
  const [contractFile, certificateFile] = [options.contract, options.cert].map((file) =>
    file === undefined ? file : path.resolve(cwd, file),
  );
  const contract =
    contractFile === undefined
      ? undefined
      : (await import('../../code/change/warrant/read-contract.ts')).readContract(contractFile);
  const certificate = await withComparison(call, options, (comparison, working) => {
    const ownFiles = [contractFile, certificateFile].flatMap(
      (file) => projectPath({ ...working, folder: '' }, file) ?? [],
    );
    return warrantOf(working, comparison, {
      contract,
      ownFiles,
      strictUnseen: options.strictUnseen,
      noCache: options.cache === false,
    });
  });
  const json = `${sortedJson(certificate, globals.format === 'compact' ? undefined : 2)}\n`;
  if (certificateFile !== undefined) writeFileAtomic(certificateFile, json);
  if (certificateFile === undefined || globals.format === 'json') print(json);
  else print(renderWarrant(certificate));
  if (certificateFile === undefined && globals.format !== 'json') note(call, renderWarrant(certificate));
  return EXIT_CODES[certificate.verdict];
}
