// The definitions and calls that the scanner finds in one file. The suites bundle this, and the tests import it.
import { FileFacts } from '../../src/code/scan/facts.ts';
import { isCall, Kind } from '../../src/code/scan/format.ts';
import { scanFile } from '../../src/code/scan/scan.ts';

export { LANGUAGES } from '../../src/code/languages/index.ts';

export function sitesOf(path: string, source: Uint8Array) {
  const facts = new FileFacts(path, scanFile(path, source).facts.slice());
  const refs = facts.nameRefs();
  return {
    language: facts.language,
    definitions: refs.flatMap((ref) => facts.definitionsAt(ref)).filter((each) => each.kind !== Kind.Import),
    calls: refs
      .flatMap((ref) => facts.occurrencesAt(ref))
      .filter((use) => isCall(use.role))
      .map(({ nameRef, line, scope }) => ({ name: facts.nameAt(nameRef), line, caller: facts.definition(scope) })),
  };
}
