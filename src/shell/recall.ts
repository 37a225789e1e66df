import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.ts';
import { cacheHome, type Env } from '../base/paths.ts';
import { realFolder, stateFolder, trustedRoot } from '../workspace/project.ts';
import { trustedRoots } from '../workspace/trust.ts';
import { Digest } from './digest.ts';
import { recallCommand } from './footer.ts';

const ID_LENGTH = 10;
/** Output that has not been cut yet waits in memory up to this size. */
const MEMORY_BYTES = 4 << 20;
export const RECALL_LIMITS = { outputBytes: 2 ** 31, folderBytes: 256 << 20, outputs: 200, days: 7 };

/** Where originals are kept, the place for new ones first. */
export function recallFolders(cwd: string, env: Env): string[] {
  const cache = path.join(cacheHome(env), 'reliary', 'recall');
  const root = trustedRoot(realFolder(cwd), env);
  const own = root && path.join(stateFolder(root), 'recall');
  // A link in its place came with a clone, and must not steer what we write and remove.
  return own && fs.lstatSync(own, { throwIfNoEntry: false })?.isDirectory() !== false ? [own, cache] : [cache];
}

/** Removes the oldest originals beyond the limits. */
function prune(folder: string): void {
  const files = fs.readdirSync(folder).flatMap((name) => {
    const stats = fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, size: stats.size, ageMs: Date.now() - stats.mtimeMs }] : [];
  });
  let bytes = 0;
  for (const [index, { name, size, ageMs }] of files.sort((a, b) => a.ageMs - b.ageMs).entries()) {
    bytes += size;
    const isTooMuch = index >= RECALL_LIMITS.outputs || bytes > RECALL_LIMITS.folderBytes;
    // An ID that was printed a moment ago must work, whatever else runs beside that command.
    const isFresh = ageMs < 60_000;
    if (ageMs > RECALL_LIMITS.days * 86_400_000 || (isTooMuch && !isFresh)) {
      fs.rmSync(path.join(folder, name), { force: true });
    }
  }
}

/** The full output of one run, on its way to disk. It never throws: `secure` tells whether saving works. */
export class Original {
  readonly #cwd: string;
  readonly #env: Env;
  #unsaved: Buffer[] = [];
  #size = 0;
  #file?: { folder: string; id: string; descriptor: number; hash: Digest };
  #isPublished = false;
  #hasFailed = false;
  #recallCommand?: string;

  constructor(cwd: string, env: Env) {
    this.#cwd = cwd;
    this.#env = env;
  }

  /** What the reader has to run, with an ID after it. */
  get recallCommand(): string {
    return (this.#recallCommand ??= recallCommand(this.#env));
  }

  /** For another process to write to, once the output is secured. */
  get descriptor(): number {
    return this.#file!.descriptor;
  }

  append(bytes: Buffer): void {
    this.#size += bytes.length;
    this.#hasFailed ||= this.#size > RECALL_LIMITS.outputBytes;
    if (this.#hasFailed) return;
    this.#unsaved.push(bytes);
    if (this.#file || this.#size > MEMORY_BYTES) this.secure();
  }

  /** Whether everything appended so far is on disk. */
  secure(): boolean {
    if (this.#hasFailed) return false;
    try {
      this.#file ??= this.#create();
      for (const bytes of this.#unsaved.splice(0)) {
        fs.writeFileSync(this.#file.descriptor, bytes);
        this.#file.hash.update(bytes);
      }
    } catch {
      this.#hasFailed = true;
    }
    return !this.#hasFailed;
  }

  /** An ID for output that is secured and still growing. */
  publish(): string {
    this.#isPublished = true;
    return this.#file!.id;
  }

  /** Keeps the file under an ID that its content decides, or removes it. */
  close(keep: boolean): string | undefined {
    if (!this.#file) return undefined;
    const { folder, id, descriptor, hash } = this.#file;
    let finalId = id;
    try {
      fs.closeSync(descriptor);
      if (!keep) return void fs.rmSync(path.join(folder, id));
      const contentId = this.#isPublished ? id : hash.hex().slice(0, ID_LENGTH);
      fs.renameSync(path.join(folder, id), path.join(folder, contentId));
      finalId = contentId;
      prune(folder);
    } catch {
      // The original is still there under one of its names, and tidying up can wait for the next run.
    }
    return finalId;
  }

  #create() {
    const [folder] = recallFolders(this.#cwd, this.#env);
    const id = Math.floor(Math.random() * 16 ** ID_LENGTH)
      .toString(16)
      .padStart(ID_LENGTH, '0');
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const descriptor = fs.openSync(path.join(folder, id), 'wx', 0o600);
    return { folder, id, descriptor, hash: new Digest() };
  }
}

/** The file that holds the original with this ID. */
export function findOriginal(id: string, cwd: string, env: Env): string {
  if (!/^[a-z\d]+$/i.test(id)) {
    throw new UserError(`"${id}" is no recall ID. Give the letters and digits that follow "reliary recall".`);
  }
  // The command may have run in another project, after a `cd` that did not last.
  const file = [cwd, ...trustedRoots(env).filter((root) => fs.existsSync(root))]
    .flatMap((folder) => recallFolders(folder, env))
    .map((folder) => path.join(folder, id.toLowerCase()))
    .find((each) => fs.existsSync(each));
  if (file) return file;
  throw new UserError(
    `No saved output has the ID ${id}. Output is kept for up to ${RECALL_LIMITS.days} days. Run the command again.`,
  );
}
