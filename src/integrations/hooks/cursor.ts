import { GUIDANCE } from '../guidance.ts';
import type { Hook } from './shell-call.ts';

/** Cursor keeps the user's rules in no file, so the lines about our tools come at the start of each session. */
export const hook: Hook<object> = async () => ({ additional_context: GUIDANCE.reliary });
