// The one answer to "is this a test?". Examples and benchmarks count as tests: the product does not need them.
import { stemOf } from '../paths.ts';
import type { Definition, FileFacts, Occurrence } from '../scan/facts.ts';
import { Field, Flag } from '../scan/format.ts';

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|__(?:tests|mocks)__|specs?|testdata|e2e|examples?|bench(?:es|marks?)?|selftests|t|(?:integration|unit)[_-]?tests?|[\w.]+\.(?:unit|integration|functional)?tests)\//i;
/** Gradle's source sets: `androidTest`, `jvmTest`, `testFixtures`. */
const TEST_SOURCE_SET = /(?:^|\/)src\/(?:[a-z]\w*Test|testFixtures)\//;
const TEST_FILE =
  /(?:^|\/)(?:test_[^/]*|conftest|tests?|setupTests|(?:jest|vitest)\.setup|[^/]*[._-](?:tests?|spec|bench))\.\w+$/;
/** A product has such types too: `SpeedTest`, `KeySpec`. */
const TEST_TYPE = /[a-z\d](?:Tests?|Spec|IT)\.\w+$/;
const TESTING_NAME = /test.|.test|spec$|^(?:assert.|expect|should|fact$)|[jmnx]unit/i;
/** In these trees the folders spell a package's name, and `com/example/` is no example. */
const MAIN_TREE = /(^|\/)src\/main\/.*\//;

/** Each of the patterns above needs one of these, and most paths have none. */
const TEST_SIGN = /test|spec|bench|example|mocks|e2e|(?:^|\/)t\/|IT\./i;

let lastPath = '';
let lastAnswer = false;

/** By its folder, or by a name that only tests have. */
export function isPlacedAsTest(path: string): boolean {
  const outer = path.replace(MAIN_TREE, '$1');
  return TEST_FILE.test(path) || TEST_FOLDER.test(outer) || TEST_SOURCE_SET.test(outer);
}

/** Whether a path says that a whole file is test code. Questions come file by file, so the last answer is kept. */
export function isTestPath(path: string): boolean {
  if (path !== lastPath) {
    lastPath = path;
    lastAnswer = TEST_SIGN.test(path) && (isPlacedAsTest(path) || (TEST_TYPE.test(path) && !MAIN_TREE.test(path)));
  }
  return lastAnswer;
}

const testFiles = new WeakMap<FileFacts, boolean>();

/** Where only the name of its type speaks for it, something in the file must too. */
export function isTestFile(file: FileFacts): boolean {
  if (!isTestPath(file.path)) return false;
  if (!testFiles.has(file)) {
    const isTesting = (name: string): boolean =>
      name === 'Test' || (name !== stemOf(file.path) && TESTING_NAME.test(name));
    testFiles.set(file, isPlacedAsTest(file.path) || file.nameRefs().some((each) => isTesting(file.nameAt(each))));
  }
  return testFiles.get(file)!;
}

/** `scope` is the number of a definition, or 0 for the top of the file. */
export function isTestScope(file: FileFacts, scope: number): boolean {
  return isTestFile(file) || (scope !== 0 && (file.cell(scope, Field.Flags) & Flag.Test) !== 0);
}

/** By its file's path, the module around it, or a test mark of its language. */
export const isTest = (code: Definition | Occurrence): boolean =>
  isTestScope(code.file, 'scope' in code ? code.scope : code.number);
