// How the npm package starts: `bin/` calls this.
import { runChunks } from './chunks.ts';
import { cachedScripts } from './code-cache.ts';

export function launch(program: string): void {
  runChunks(__dirname, program, cachedScripts(__dirname, process.env));
}
