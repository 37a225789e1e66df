// What counts as a test, an example or a benchmark.
import type { Definition } from '../scan/facts.ts';
import { isTestModuleName, Kind } from '../scan/format.ts';

const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|specs?|testdata|e2e|examples?|bench(?:es|marks?)?|selftests|t)\//i;
const TEST_FILE =
  /(?:^|\/)(?:test_[^/]*|conftest|tests?|[^/]*(?:[._-](?:tests?|spec|bench)|[a-z\d](?:Tests?|Spec|IT)))\.\w+$/;
/** In these trees the folders spell a package's name, and `com/example/` is no example. */
const MAIN_TREE = /(^|\/)src\/main\/.*\//;

export function isTestPath(path: string): boolean {
  return TEST_FILE.test(path) || TEST_FOLDER.test(path.replace(MAIN_TREE, '$1'));
}

/** Whether a definition lies in a module of tests inside an ordinary file. */
export function isInTestModule(definition: Definition | undefined): boolean {
  for (let each = definition; each !== undefined; each = each.parent) {
    if (each.kind === Kind.Module && isTestModuleName(each.name)) return true;
  }
  return false;
}
