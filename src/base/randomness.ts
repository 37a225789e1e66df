// How much a text looks like something that a person chose as a name, chose as a password, or drew at random.

export const enum Look {
  /** `getUserById`, `sha256`, `user1` */
  Words,
  /** `admin123`, `Pa$$word`, `123456` */
  Mixed,
  /** `q7Zk3xB9vWp2LrT8`, and long hexadecimal numbers */
  Random,
}

/** A name changes between letters and digits seldom, and a capital in it starts a word. */
const ODD_STEP =
  /[a-zA-Z](?=\d)|\d(?=[a-zA-Z])|[a-z](?=[A-Z])(?![AEIOU][a-z]{2}|.[aeiouy][a-z]|.[a-z][aeiouy]|Str|Id|By|To|Of|In|On|Is|As|At|Or|If|Up|No)|[A-Z](?=[A-Z][a-z](?![a-z]))/g;
/** A random text has at least this many. */
export const FEWEST_ODD_STEPS = 5;
/** `R8G8B8A8_UNORM` has as many, but is in short parts of one case. */
const UNBROKEN = /[a-zA-Z\d]{10}|[a-z][A-Z]{2}|[A-Z]{2}[a-z]/;
const NUMBERED_TERM =
  /(?:sha|utf|base|u?int|float|bytes|aes|rsa|ecdsa|ed|crc|pkcs|argon|pbkdf|auth|ipv|http|tls|saml|fido|iso|rfc|(?<![a-z])(?:[hrep]s|[hpuvx]))[-_]?\d+|md5|i18n|l10n|2fa|k8s|e2e|\d+(?:px|r?em|m?s|[mhd])\b/gi;

function isRandom(text: string): boolean {
  if (!/^[\w+/=.~-]{16,}$/.test(text) || !UNBROKEN.test(text)) return false;
  const needed = /^[\da-f]{24,}$/i.test(text) ? 2 : Math.max(FEWEST_ODD_STEPS, Math.min(text.length / 6, 12));
  return (text.match(ODD_STEP)?.length ?? 0) >= needed;
}

const CHANGE_OF_KIND = /[a-z](?=[A-Z\d])|[A-Z](?=[a-z\d])|\d(?=[a-zA-Z])/g;
/** Drawn from both cases and the digits, six steps in ten change the kind of sign. In a name, about three do. */
const LEAST_CHANGES = 0.4;

/** For a text that nothing else speaks against. A part number such as `imx6ull-tqma6ull2l-mba6ulx` looks random too. */
export function isSurelyRandom(text: string): boolean {
  const pieces = text.split(/[^a-zA-Z\d]+/);
  const longest = pieces.reduce((a, b) => (b.length > a.length ? b : a));
  if (!/[a-z]/.test(longest) || !/[A-Z]/.test(longest)) return longest.length >= 20 && isRandom(longest);
  const steps = pieces.join('').length - pieces.length;
  return isRandom(text) && (longest.length >= 32 || text.match(CHANGE_OF_KIND)!.length >= steps * LEAST_CHANGES);
}

export function lookOf(text: string): Look {
  if (isRandom(text)) return Look.Random;
  const isMixed = /\d\d|[a-z]\d[a-z]|^\d[a-z]|\w[!#$%^&*@]+\w|\d[!#$%^&*@?]|[a-z][#$]$/i.test(
    text.replace(NUMBERED_TERM, '_'),
  );
  return isMixed ? Look.Mixed : Look.Words;
}
