// An agent asks few questions, so each would run cold. A new server first asks itself some, while no one else does.
import { setImmediate } from 'node:timers/promises';
import { Kind } from '../code/scan/format.ts';
import { nameKey } from '../code/scan/keys.ts';
import type { Snapshot } from '../code/snapshot.ts';
import type { Project } from '../code/sync/projects.ts';
import { findReferencesTool } from './symbol-tools.ts';

const SAMPLED_FILES = 100;
const NAMES_IN_FILE = 3;
/** A commoner name would hold up a question that arrives meanwhile. */
const MAX_HOLDERS = 30;
const MAX_MS = 300;

/** Some of the project's functions and types, from all over it. */
function* namesIn(snapshot: Snapshot): Generator<string> {
  const files = [...snapshot.files()];
  for (let at = 0; at < files.length; at += Math.ceil(files.length / SAMPLED_FILES)) {
    const defined = snapshot.facts(files[at]).definitions();
    for (const { name } of defined
      .filter((each) => each.kind < Kind.Field && /^\w+$/.test(each.name))
      .slice(-NAMES_IN_FILE))
      if (snapshot.postings(nameKey(name)).length <= MAX_HOLDERS) yield name;
  }
}

export async function rehearseQuestions(snapshot: Snapshot, project: Project, isIdle: () => boolean): Promise<void> {
  const end = performance.now() + MAX_MS;
  for (const name of isIdle() ? namesIn(snapshot) : []) {
    findReferencesTool.answer({ name, usage_only: true }, snapshot, project);
    await setImmediate();
    if (!isIdle() || performance.now() > end) return;
  }
}
