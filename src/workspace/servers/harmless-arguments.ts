// Which arguments are plainly no secret. Most of a command line says what runs, and the team needs that, so more
// passes here than in a variable: flags, paths, packages, images and plain words.
import { HOLE, isHarmless, isPlainWord, namesSetting, PLACEHOLDER } from './harmless.ts';
import { isSecretName, looksLikePath } from './secret-shapes.ts';
import { flagBefore } from './values.ts';

const FLAG = /^(?:--[\w.-]*|-[A-Za-z]?[a-z-]*)$/;
/** `--port=80`, and `-pS3cr3t` as database clients take it. */
const FLAG_AND_VALUE = /^(?:(--?[\w.-]+)=|(-p)(?=.))(.*)$/s;
/** Often a password, key, token or secret, though `-p` is also a port or a package. */
const SHORT_FOR_SECRET = /^-[pkwats]$/i;
const TAKES_LOGIN = /^(?:-u|--(?:proxy-)?user|--login)$/i;
const TAKES_REVISION = /^--(?:rev|revision|ref|commit|sha)$/;
/** What follows these is a program, a package or another name. */
const BEFORE_NAME = /^(?:|-[yimeq]|--(?:yes|rm|from|with|package|python|db|database|user|username|project))$/;

const SIZE = /^\d+x\d+$/;
const PORTS = /^\d{2,5}(?::\d{2,5})?$/;
const PACKAGE_OR_IMAGE = /^@|\/|mcp/;
const SERIAL_NUMBER = /^[A-Z\d]{4,}(?:-[A-Z\d]{4,}){2,}$/;
/** An `@` that starts a scope, a version or a pinned revision. Any other may end a login. */
const HARMLESS_AT = /^(?:git)?@|[@#](?:sha256:)?[a-f\d]{7,64}$|@(?=[v^~]?\d|\0|(?:latest|next|beta|main|master)$)\^?/g;
const BETWEEN_WORDS = /[-_.,:;/\\\s+=<>~*|"'()[\]{}\0]|&&|(?<=[a-z]{2})(?=[A-Z][a-z]{2})/;
/** `neo4j`, `python3`, `Xmx512m`, `CONNECTION`, `20250101`. Alone, it could as well be `hunter2`. */
const NAME = /^(?:[A-Z]?[a-z]+(?:\d{1,4}[a-z]{0,3})?|[A-Z]{1,16}\d?[A-Z]?|\d{1,10})$/;

const wordsIn = (text: string) => text.replace(HARMLESS_AT, '/').split(BETWEEN_WORDS);
const isName = (word: string) => isPlainWord(word) || NAME.test(word);

/** One step of an address's path. */
export const isHarmlessSegment = (segment: string) => wordsIn(segment.replace(PLACEHOLDER, HOLE)).every(isName);

/** `flag` is the one before the argument, if any. */
export function isHarmlessArgument(flag: string, argument: string): boolean {
  if (/\s-/.test(argument)) {
    const line = argument.split(/\s+/);
    return line.every((word, index) => isHarmlessArgument(flagBefore(line, index), word));
  }
  if (FLAG.test(argument) || SIZE.test(argument) || looksLikePath(argument) || isHarmless(flag, argument)) return true;
  const [, long, short, value] = FLAG_AND_VALUE.exec(argument) ?? [];
  if (value !== undefined) return isHarmlessArgument(long ?? short, value);
  if (TAKES_REVISION.test(flag) && /^[a-f\d]+$/.test(argument)) return true;

  const text = argument.replace(PLACEHOLDER, (_, _variable, fallback = '') => HOLE + fallback);
  if (isSecretName(flag) || SERIAL_NUMBER.test(text)) return false;
  if (TAKES_LOGIN.test(flag) && /:(?!\d+$|\0$)/.test(text)) return false;
  if (SHORT_FOR_SECRET.test(flag) && !PORTS.test(text) && !PACKAGE_OR_IMAGE.test(text)) return false;
  const words = wordsIn(text);
  return words.every(words.length > 1 || BEFORE_NAME.test(flag) || namesSetting(flag) ? isName : isPlainWord);
}
