import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import {
  type CallToolResult,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { optimiseSooner } from '../base/engine.ts';
import { messageOf, UserError } from '../base/errors.ts';
import type { Env } from '../base/paths.ts';
import { VERSION } from '../base/version.ts';
import { Answerer } from './answerer.ts';
import { legacyRoots, modernRoots } from './client-roots.ts';
import { stdinWithShortcut } from './shortcut.ts';
import { checkArguments, type CodeTool, listingOf } from './tool.ts';
import { CODE_TOOLS, FULL_MENU_TOOLS } from './tools.ts';

const INSTRUCTIONS =
  'Prefer these tools to grep for where a name is defined, called or used. Answers are always current. ' +
  'Every tool takes `path`, a folder that selects another project. A site marked ? is uncertain.';
/** Lets the client finish its handshake before a large project is swept. */
const PREPARE_AFTER_MS = 100;

const ALL_TOOLS = [...CODE_TOOLS, ...FULL_MENU_TOOLS];
const toolNamed = (name: string) => ALL_TOOLS.find((tool) => tool.name === name);

/** Serves until stdin closes. Nothing else keeps the process alive, so it then exits. */
export function serveCodeTools({ cwd, env }: { cwd: string; env: Env }): void {
  const answerer = new Answerer(cwd, env);
  const listed = env.RELIARY_FULL_MENU === '1' ? ALL_TOOLS : CODE_TOOLS;
  /** Set once a client has shaken hands in a revision whose results need nothing added by the SDK. */
  let rootsForShortcut: (() => Promise<string[]>) | undefined;
  let callsUnderWay = 0;

  async function call<Asking>(
    tool: CodeTool,
    given: Record<string, unknown> | undefined,
    rootsOf: () => Promise<string[] | Asking>,
  ): Promise<CallToolResult | Asking> {
    callsUnderWay++;
    try {
      const args = checkArguments(tool, given);
      const roots = answerer.needsRoots(args.path) ? await rootsOf() : [];
      if (!Array.isArray(roots)) return roots;
      return { content: [{ type: 'text', text: await answerer.answer(tool, args, roots) }] };
    } catch (error) {
      if (!(error instanceof UserError)) console.error(error);
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    } finally {
      callsUnderWay--;
    }
  }

  function createServer({ era }: { era: string }): Server {
    const server = new Server(
      { name: 'reliary', version: VERSION },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    const legacy = era === 'legacy' ? legacyRoots(server) : undefined;
    server.oninitialized = () => (rootsForShortcut = legacy);
    server.setRequestHandler('tools/list', () => ({ tools: listed.map(listingOf) }));
    server.setRequestHandler('tools/call', ({ params }, context) => {
      const tool = toolNamed(params.name);
      if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}`);
      return call<InputRequiredResult>(tool, params.arguments, legacy ?? (async () => modernRoots(context)));
    });
    return server;
  }

  const stdin = stdinWithShortcut(
    (name, given) => {
      const tool = toolNamed(name);
      return tool && rootsForShortcut && call<never>(tool, given, rootsForShortcut);
    },
    async () => {
      await setImmediate();
      while (callsUnderWay > 0) await sleep(10);
    },
  );
  serveStdio(createServer, { transport: new StdioServerTransport(stdin) });
  setTimeout(() => answerer.prepare(), PREPARE_AFTER_MS).unref();
  optimiseSooner();
}
