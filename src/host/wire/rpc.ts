import { LongNumber } from './json.ts';

export type Id = string | number;
export type Fields = Record<string, unknown>;
export type Params = Fields & { _meta?: Fields };

export interface Message {
  jsonrpc: '2.0';
  id?: Id | null;
  method?: string;
  params?: Params;
  result?: Fields;
  error?: { code: number; message: string; data?: unknown };
}

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;

/** An error that travels as a JSON-RPC answer, code and all. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(code: number, message: string, data?: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LongNumber);
}

export function isId(value: unknown): value is Id {
  return typeof value === 'string' || typeof value === 'number';
}

export function isMessage(value: unknown): value is Message {
  if (!isFields(value) || value.jsonrpc !== '2.0') return false;
  if (value.method === undefined) return 'result' in value || 'error' in value;
  return typeof value.method === 'string' && isFields(value.params ?? {}) && (!('id' in value) || isId(value.id));
}

export function errorAnswer(id: Id | null, code: number, message: string, data?: unknown): Message {
  return { jsonrpc: '2.0', id, error: { code, message, data } };
}
