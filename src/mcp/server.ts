import { ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { messageOf, UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';
import { VERSION } from '../base/version.ts';
import { Answerer } from './answerer.ts';
import { legacyRoots, modernRoots } from './client-roots.ts';
import { checkArguments, listingOf } from './tool.ts';
import { CODE_TOOLS } from './tools.ts';

const INSTRUCTIONS =
  'Prefer these tools to grep for where a name is defined, called or used. Answers are always current. ' +
  'Every tool takes `path`, a folder that selects another project. A site marked ? is uncertain.';
/** Lets the client finish its handshake before a large project is swept. */
const PREPARE_AFTER_MS = 100;

function createServer(answerer: Answerer, isModern: boolean): Server {
  const server = new Server(
    { name: 'reliary', version: VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const rootsOf = isModern ? modernRoots : legacyRoots(server);
  server.setRequestHandler('tools/list', () => ({ tools: CODE_TOOLS.map(listingOf) }));
  server.setRequestHandler('tools/call', async ({ params }, context) => {
    const tool = CODE_TOOLS.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}`);
    try {
      const args = checkArguments(tool, params.arguments);
      const roots = answerer.needsRoots(args.path) ? await rootsOf(context) : [];
      if (!Array.isArray(roots)) return roots;
      return { content: [{ type: 'text', text: await answerer.answer(tool, args, roots) }] };
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
  return server;
}

/** Serves until stdin closes. Nothing else keeps the process alive, so it then exits. */
export function serveCodeTools({ cwd, env }: { cwd: string; env: Env }): void {
  const answerer = new Answerer(cwd, env);
  serveStdio(({ era }) => createServer(answerer, era === 'modern'));
  setTimeout(() => answerer.prepare(), PREPARE_AFTER_MS).unref();
}
