// Apart from the adapters, so that a hook can find an agent's files without loading what edits them.
import path from 'node:path';
import { type Env, homeDir } from '../base/paths.ts';

export const codexHome = (env: Env) => env.CODEX_HOME || path.join(homeDir(env), '.codex');
export const geminiHome = (env: Env) => path.join(env.GEMINI_CLI_HOME || homeDir(env), '.gemini');
