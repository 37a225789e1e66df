import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { memoryOf } from '../gateway/contenders.mjs';
import { RELIARY, scratchFolder, timeCommand } from '../measure.mjs';
import { seeded } from './random.mjs';

const [FOLDERS, FILES_IN_FOLDER, NAMES] = [8, 8, 40];
const SAMPLES = 40;
/** Long enough for the server to fall idle and save what it holds in memory. */
const IDLE_MS = 400;

/** A project on disk, and what each of its files calls, kept apart from anything that `reliary` knows. */
class Project {
  calls = new Map();
  ignored;

  constructor(root, random) {
    [this.root, this.random] = [root, random];
  }

  at = (name) => path.join(this.root, name);
  anyFolder = () => `d${this.random.below(FOLDERS)}`;
  anyFile = () => `${this.anyFolder()}/f${this.random.below(FILES_IN_FOLDER)}.js`;
  /** All of one length, so that a file's size seldom tells of an edit. */
  anyName = () => `name${100 + this.random.below(NAMES)}`;
  filesIn = (folder) => [...this.calls.keys()].filter((file) => file.startsWith(`${folder}/`));

  /** In place, or through a temporary file as editors save. Each edit returns a name whose answer it changes. */
  write() {
    const [file, names] = [this.anyFile(), [this.anyName(), this.anyName(), this.anyName()]];
    const written = this.at(this.random.below(2) ? file : `${file}.swap`);
    fs.mkdirSync(path.dirname(written), { recursive: true });
    fs.writeFileSync(written, names.map((name) => `${name}();\n`).join(''));
    if (written !== this.at(file)) fs.renameSync(written, this.at(file));
    const changed = this.random.pick([...names, ...(this.calls.get(file) ?? [])]);
    this.calls.set(file, names);
    return changed;
  }

  #take(file) {
    const names = this.calls.get(file);
    this.calls.delete(file);
    return names;
  }

  remove() {
    const file = this.anyFile();
    fs.rmSync(this.at(file), { force: true });
    return this.#take(file)?.[0];
  }

  move() {
    const [from, to] = [this.anyFile(), this.anyFile()];
    if (!this.calls.has(from)) return undefined;
    fs.mkdirSync(path.dirname(this.at(to)), { recursive: true });
    fs.renameSync(this.at(from), this.at(to));
    return this.calls.set(to, this.#take(from)).get(to)[0];
  }

  moveFolder() {
    const [from, to] = [this.anyFolder(), this.anyFolder()];
    const [files, replaced] = [this.filesIn(from), this.filesIn(to)];
    if (from === to || files.length === 0) return undefined;
    fs.rmSync(this.at(to), { recursive: true, force: true });
    fs.renameSync(this.at(from), this.at(to));
    for (const file of replaced) this.calls.delete(file);
    const changed = this.calls.get(files[0])[0];
    for (const file of files) this.calls.set(file.replace(from, to), this.#take(file));
    return changed;
  }

  ignore() {
    this.ignored = this.anyFolder();
    fs.writeFileSync(this.at('.gitignore'), `${this.ignored}/\n`);
    return this.calls.get(this.filesIn(this.ignored)[0])?.[0];
  }

  edit() {
    const kinds = [...Array(40).fill('write'), ...Array(4).fill(['remove', 'move']).flat(), 'moveFolder', 'ignore'];
    return this[this.random.pick(kinds)]() ?? this.anyName();
  }

  sitesOf(name) {
    const indexed = [...this.calls].filter(([file]) => !file.startsWith(`${this.ignored}/`));
    return indexed
      .flatMap(([file, names]) => names.flatMap((each, index) => (each === name ? `${file}:${index + 1}` : [])))
      .sort();
  }
}

function sitesIn(answer) {
  const rows = [...answer.matchAll(/^(\S+\.js)\n {2}([\d,]+)$/gm)];
  return rows.flatMap(([, file, lines]) => lines.split(',').map((line) => `${file}:${line}`)).sort();
}

/** Makes `count` edits, and asks one server about each at once. Descriptors are counted through Linux's /proc. */
export async function editAndAsk(count) {
  const base = scratchFolder();
  const project = new Project(path.join(base, 'project'), seeded(5));
  for (let each = 0; each < FOLDERS * FILES_IN_FOLDER; each++) project.write();
  const options = { cwd: project.root, env: { PATH: process.env.PATH, HOME: path.join(base, 'home') } };
  timeCommand([process.execPath, RELIARY, 'trust'], options);
  const transport = new StdioClientTransport({ command: process.execPath, args: [RELIARY, 'mcp'], ...options });
  const client = new Client({ name: 'endurance', version: '1' });
  await client.connect(transport);
  const tally = { stale: [], sites: 0, memory: [], descriptors: [], indexBytes: [] };
  try {
    for (let step = 1; step <= count; step++) {
      const name = project.edit();
      const { content } = await client.callTool({
        name: 'reliary_find_references',
        arguments: { name, usage_only: true },
      });
      const wanted = project.sitesOf(name);
      tally.sites += wanted.length;
      if (!content[0].text.includes('[idx:') || sitesIn(content[0].text).join() !== wanted.join())
        tally.stale.push(`step ${step}, ${name}`);
      if (step % (count / SAMPLES) !== 0) continue;
      await pause(IDLE_MS);
      tally.memory.push(memoryOf(transport.pid));
      tally.descriptors.push(fs.readdirSync(`/proc/${transport.pid}/fd`).length);
      tally.indexBytes.push(fs.statSync(project.at('.reliary/index.sqlite')).size);
    }
  } finally {
    await client.close();
  }
  return tally;
}
