import type { Output } from '../api.ts';

export type Server = Output<'GET server'>;
export type Tool = Server['tools'][number];
