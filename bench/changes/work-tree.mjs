import fs from 'node:fs';
import path from 'node:path';
import { ENV } from '../code/setup.mjs';
import { RELIARY, runProgram, scratchFolder } from '../measure.mjs';

/** A committed and trusted copy of a folder, to edit and reset. */
export class WorkTree {
  constructor(source, root = path.join(scratchFolder(), 'tree'), isKept = () => true) {
    this.root = root;
    const filter = (file) => path.basename(file) !== '.reliary' && isKept(path.relative(source, file));
    fs.cpSync(source, root, { recursive: true, filter });
    this.git('init');
    this.git('add', '-A');
    this.git('commit', '-m', 'Start');
    if (this.reliary('trust').status !== 0) throw new Error(`${source} could not be indexed`);
  }

  run(command, args, env = {}) {
    return runProgram(command, args, { cwd: this.root, env: { ...ENV, ...env } });
  }

  git = (...args) => this.run('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args]).stdout;
  reliary = (...args) => this.run(process.execPath, [RELIARY, ...args]);
  read = (file) => fs.readFileSync(path.join(this.root, file), 'latin1');
  write = (file, text) => fs.writeFileSync(path.join(this.root, file), text, 'latin1');

  definitions(name) {
    const { status, stdout } = this.reliary('def', name, '--json');
    return status === 0 ? JSON.parse(stdout).definitions : [];
  }

  reset() {
    this.git('add', '-A');
    this.git('reset', '--hard');
  }
}
