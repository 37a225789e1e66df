import type { Language } from '../language.ts';

export const PLAIN_TEXT: Language = { name: 'Text', prose: true };

/** A file's facts name their language by its place here. */
export const LANGUAGES: readonly Language[] = [PLAIN_TEXT];
