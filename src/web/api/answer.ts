import type { IncomingMessage, ServerResponse } from 'node:http';
import { codeOf, messageOf, UserError } from '../../base/errors.ts';
import { ChangedOnDisk } from '../../workspace/scopes/edit.ts';
import type { Backend } from '../backend.ts';
import { readJson, Refusal, writeLine } from '../http.ts';
import { CATALOG_ENDPOINTS } from './catalog.ts';
import { CHAT_ENDPOINTS } from './chat.ts';
import type { Endpoint } from './endpoint.ts';
import { MEMORY_ENDPOINTS } from './memory.ts';
import { PRESET_ENDPOINTS } from './presets.ts';
import { PROJECT_ENDPOINTS } from './project.ts';
import { SERVER_ENDPOINTS } from './servers.ts';
import { SKILL_ENDPOINTS } from './skills.ts';

/** By method and by path below `/api/`. */
const ENDPOINTS = {
  ...PROJECT_ENDPOINTS,
  ...SERVER_ENDPOINTS,
  ...CATALOG_ENDPOINTS,
  ...SKILL_ENDPOINTS,
  ...MEMORY_ENDPOINTS,
  ...PRESET_ENDPOINTS,
  ...CHAT_ENDPOINTS,
};

export type Api = typeof ENDPOINTS;

export async function answer(backend: Backend, url: URL, request: IncomingMessage, response: ServerResponse) {
  const name = `${request.method} ${url.pathname.slice('/api/'.length)}`;
  const found = (ENDPOINTS as Record<string, Endpoint<unknown, unknown, unknown> | undefined>)[name];
  if (!found) throw new Refusal(404, `There is no ${name}.`);
  const given = request.method === 'GET' ? Object.fromEntries(url.searchParams) : await readJson(request);
  const input = found.schema.safeParse(given);
  if (!input.success) throw new Refusal(400, `"${input.error.issues[0].path.join('.')}" is missing or not valid.`);

  const listening = new AbortController();
  response.on('close', () => listening.abort(new UserError('The page stopped listening.')));
  const result = await found.run(input.data, {
    backend,
    workspace: backend.workspace(),
    signal: listening.signal,
    emit: (event) => writeLine(response, 200, { event }, 'application/x-ndjson'),
  });
  writeLine(response, 200, result ?? {});
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  if (error instanceof ChangedOnDisk) return 409;
  return error instanceof UserError || codeOf(error) !== undefined ? 400 : 500;
}

export function sendFailure(response: ServerResponse, error: unknown): void {
  const status = statusOf(error);
  if (status === 500) console.error(error);
  writeLine(response, status, { failure: { status, message: messageOf(error) } });
}
