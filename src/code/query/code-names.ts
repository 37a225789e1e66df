import { languageOf } from '../languages/choose.ts';

const NO_BYTES = new Uint8Array(0);

/** For a file that was not read, whose name is all there is to go by. */
export const isNamedAsCode = (path: string): boolean => !languageOf(path, NO_BYTES).prose;
