import * as z from 'zod/mini';
import { modelStatus } from '../../agent/models.ts';
import { deleteChat, listChats, readChat } from '../../agent/saved.ts';
import { findPreset, listPresets } from '../../workspace/presets/load.ts';
import type { PageChatEvent } from '../chats.ts';
import { type Call, endpoint, text } from './endpoint.ts';
import { maskingPieces } from './masked-stream.ts';
import { knownSecrets, withoutSecrets } from './secrets.ts';

const prompt = { id: z.optional(text), preset: text, prompt: text.check(z.regex(/\S/)) };

export const CHAT_ENDPOINTS = {
  'GET chats': endpoint({}, (_, { workspace }) => ({
    chats: withoutSecrets(listChats(workspace), knownSecrets(workspace)),
  })),
  'GET chat': endpoint({ id: text }, ({ id }, { workspace }) => {
    // Its `messages` stay here: they hold whatever the model was allowed to read.
    const { preset, events } = readChat(workspace, id);
    return { preset, events: withoutSecrets(events, knownSecrets(workspace)) };
  }),
  'GET chat/model': endpoint({ preset: text }, ({ preset }, { workspace }) =>
    modelStatus(workspace, findPreset(listPresets(workspace), preset).params.model?.tags),
  ),
  'GET chat/working': endpoint({}, (_, { backend }) => ({ working: backend.chats.working })),
  'GET chat/follow': endpoint({ id: text }, ({ id }, { backend, workspace, signal, emit }: Call<PageChatEvent>) =>
    backend.chats.follow(id, maskingPieces(emit, knownSecrets(workspace)), signal),
  ),
  'POST chat/send': endpoint(prompt, async (input, { backend, workspace }) => ({
    id: await backend.chats.send(workspace, input),
  })),
  'POST chat/answer': endpoint({ number: z.int(), isApproved: z.boolean() }, (input, { backend }) =>
    backend.chats.answer(input.number, input.isApproved),
  ),
  'POST chat/stop': endpoint({ id: text }, ({ id }, { backend }) => backend.chats.stop(id)),
  'POST chat/delete': endpoint({ id: text }, ({ id }, { backend, workspace }) => {
    backend.chats.requireIdle(id);
    deleteChat(workspace, id);
  }),
};
