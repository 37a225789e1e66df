// Runs the hooks' bundle with its compiled form. V8 refuses that of another Node, and then compiles as usual.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/hook-bundle.js`;
const options = { filename, cachedData: readFileSync(`${filename}.v8`) };
new Script(readFileSync(filename, 'utf8'), options).runInThisContext()(require, __dirname);
