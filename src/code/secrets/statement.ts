// The literals of the statement that a name stands in, in any language. What leads from the name to a literal says
// whether it is given to the name, or only near it.
//
//   password = config.get("db", "pw") or "x"      "db" and "pw" are near, and "x" is given
//   <add key="password" note="a" value="x"/>      "a" belongs to another name, and "x" is given
//   The default password is `x`.                  given
import { matchAt, type Sort, type Span, valueAt } from './values.ts';

const REACH = 400;

/** What closes a name that is quoted, an index, in bold or in a tag. */
const CLOSERS = String.raw`(?:\\?["'\x60\])*]|</\w+>){0,4}`;
/** A type after a name: `: str | None`, ` string`, `[]`, or the accessors of a property. */
const TYPE = String.raw`:[ \t]*[\w&][\w.<>[\]&'|? ]{0,30}?[ \t]|[ \t]+(?:As \w+|string|\[\]byte|\{[ \w;]{1,30}\})[ \t]*|\[\d*\][ \t]*`;
/** A colon, and two words for "is". */
const CHINESE_SIGNS = Buffer.from('：|是|为').toString('latin1');
/** From a name's end to its value. */
const SIGN = new RegExp(
  String.raw`(?:${TYPE})=(?![=>])[ \t]*|"(?: \w+="\w*"){1,4}>|${CLOSERS}[ \t]{0,80}(?:=>|[!=]==?|(?:[:?]|\|\||\?\?)?=|(?::(?::(?= )|(?!:))|-(?= )|${CHINESE_SIGNS})(?:\*\*|</\w+>)?|<-|[,(>]|\{(?= ?["'][^"'\n]*["'] ?\})|(?<=[ \t])(?=\S))[ \t]*`,
  'y',
);
/** `${DB_PASSWORD:-x}` and `${db.password:x}` */
const DEFAULT_IN_PLACE = /(?:\$\{[\w.-]+)?:[-=]?(?![?+])([^${}\n"']{1,400})\}/dy;
/** A word alone on the line below, where the name's own line has no value. */
const BELOW = /(?:\s{1,80}```\w*)?\s{1,80}(?:- )?(?=["'`]?[^\s"'`:-][^\s"'`:]{0,400}["'`]?[,; })]{0,4}\r?(?:\n|$))/y;
const ITEM_BELOW = /["']?\r?\n[ \t]+- ["']?(?!-)/y;
/** Calls whose first argument names what the second gives. In any other, two texts are a list. */
const SETTER = /(?:put|set\w*|get(?:env|Property|OrDefault|String)|add|header|define|fetch|flag\w*\.String)\(["']$/i;

const TOKEN =
  /(?<key>(?<![\w-])["']?[\w-]{1,60}["']?(?:[ \t]*(?:=>|=(?!=))|:(?![:/]))[ \t]*|<(?:value|string)>)|\\"|``(?!`)|["'`]|\*\*|<(?:code|b|strong)>|(?<word>[\w@%#](?:[\w!#$%^@.+/-]|&(?!\w+=))*)|[()[\]{}\n;,]/g;
/** Under these, an entry that has the name as a value, or as its heading, gives the name's own value. */
const VALUE_KEY =
  /^\W*(?:value|(?:[a-z]+)?default(?:Value)?|string(?=>)|initial|example|fallback|dev|test|prod|all)\W*$/i;
const GOES_ON = /\s{1,80}(?:\|\||\?\?|or |"?(?:value|default|type)"?[:=]|<(?:value|string)>)/y;
/** From an entry's name, over the lines that describe it, to its value: in Terraform, CloudFormation and the like. */
const ENTRY_VALUE =
  /"?[,:]?(?: \{)?\r?\n(?:[ \t]+"?(?:type|scope|\w*description|noecho|m(?:in|ax)length|allowedpattern|required)"? *[:=].*\r?\n){0,8}[ \t]+"?(?:(?:parameter)?value|default)"? *[:=] +(?!!)/iy;
/** What leads to the text that holds where a setting is absent. */
const FALLBACK =
  /(?:\|\||\?\?|\?:|\bor|\belse|(?:unwrap_or|[oO]rElse|[dD]efault)\w*\((?:\|_?\|)?|\) \{|(?:[eE]nv|environ\.get|config|fetch|getOr)\w*\(["'][\w.]+["'],)\s*b?$/;
/** What a sentence says between a name and its value. */
const SAYS = /(?:\b(?:is|be|(?:set(?: it)?|defaults?|changed) to|[dD]efault(?: value)?(?: of)?)\W{0,3}\s+)$/;
/** "The default password is disabled." */
const STATE = /(?:ed|ing|ble|own|below|above|blank|set|random|same|invalid|correct|wrong|weak|secure)$/;
const WHOLE_LINE = /(?!\$)(?=\S{0,400}\d)[^\s"'`]{4,400}(?<![,;)\]])\r?$/my;
const CLAUSE_END = /[ \t]*(?:[\r\n"'`<|*\xe3-\xef]|[.,;)](?:\s|$)|\\n|#|$)/y;
/** A word with no quotes that is a variable, a call or a type. */
const CODE =
  /^(?:(?!CHANGE)[A-Z]+_[A-Z_]+$|[\w.:>-]*[([{<]|[a-z_]\w*\.[A-Z]?[a-z_]|[%:$@?*=&!-]|password@|(?!my|some|your|test|super)[a-z]*(?:Password|Secret|Token|Key|_password|_secret|_token|_key)$)/;

export interface Naming {
  text: string;
  sort: Sort;
  name: string;
  /** What stands before it on its line. */
  before: string;
  end: number;
  /** The quote that it stands within. */
  quote: string;
  /** It stands in a document, a comment or a string, where a value needs no quotes. */
  isProse: boolean;
}

type Found = [span: Span, isGiven: boolean];

const wordAt = (
  text: string,
  at: number,
  pattern = /(?:[^\s&;,)"'`<\\|\xe3-\xef]|&(?![\w?]+=|amp;|&)(?=\w)){0,4096}/y,
): Span => [at, at + matchAt(pattern, text, at)![0].replace(/[.}]$|\*{1,2}\.?$/, '').length];

/** A value with no quotes, which is a secret only where it cannot be a variable. */
function bareValue({ text, sort, name, before, quote, isProse }: Naming, sign: string, at: number): Found | undefined {
  const isLoud = /^(?:[A-Z\d_]+|--.*)$/.test(name);
  const isFirst = /^[ \t]*(?:export |ENV |SetEnv |- )?$| set $/.test(before);
  const isInAddress = sign === '=' && /[?&;]$|\w=[\w.-]+ $/.test(before);
  if (sort === 'settings' && !isProse && !isInAddress && /[:=>]/.test(sign) && !(isLoud && sign === '=')) {
    const value = valueAt(text, at, true);
    return value && text[at] !== '*' ? [value, true] : undefined;
  }
  // A line that is all `NAME=value` may hold any sign, as Django's keys do.
  const isWholeLine =
    isFirst &&
    sign === '=' &&
    isLoud &&
    matchAt(WHOLE_LINE, text, at) &&
    (sort !== 'code' || !matchAt(/[\w.]+[.([]/y, text, at));
  if (isWholeLine) return [wordAt(text, at, /\S*/y), true];
  const span = wordAt(text, at);
  const word = text.slice(...span);
  // What the environment or a flag is given is no variable, unless a sign says so.
  const isLiteral = sort === 'settings' || (isLoud && sign === '=' && (sort !== 'code' || name.startsWith('--')));
  if ((isLiteral ? /^[%:$@?*=&!-]|[([{]|^(?:var|env|secrets)\./ : CODE).test(word.slice(0, 100))) return undefined;
  const isLast = matchAt(CLAUSE_END, text, span[1]) !== null;
  if (/^["'`]/.test(sign) && quote !== sign[0]) return undefined;
  if (sign === '=')
    return isProse || isLoud || isInAddress || sort !== 'code'
      ? [span, sort !== 'code' || isLoud || quote !== '']
      : undefined;
  if (sign.trim() === '')
    return sort !== 'code' &&
      (name.startsWith('--') || (isLast && sort !== 'document' && (isFirst || before.endsWith('_header '))))
      ? [span, true]
      : undefined;
  if (!/[:=\xe4-\xef]|^ - $/.test(sign) || /[!=]=/.test(sign)) return undefined;
  if (sort === 'code')
    return isProse || (isLast && /\d/.test(word) && text[span[1]] !== ',')
      ? [span, isProse && isLast && (/\d/.test(word) || /^\s*(?:#|\/\/) ?$/.test(before) || text[span[1]] === '<')]
      : undefined;
  return [span, isLast && text[at - 1] !== ':' && !/^[,;]\r?\n/.test(text.slice(span[1], span[1] + 3))];
}

/** The value that directly follows a name and its sign. */
function directValue(naming: Naming): Found | undefined {
  const { text, sort, name, before, end, quote } = naming;
  if (name.startsWith('--') && matchAt(ITEM_BELOW, text, end)) return [wordAt(text, ITEM_BELOW.lastIndex), true];
  const sign = before.endsWith('${') ? '' : matchAt(SIGN, text, end)?.[0];
  if (sign === undefined) return undefined;
  let at = end + sign.length;
  const fallback =
    sign === '' || text[at] === '$' || text[at + 1] === '$'
      ? matchAt(DEFAULT_IN_PLACE, text, at + Number(sign !== '' && text[at] !== '$'))
      : null;
  if (fallback || sign === '') return fallback ? [fallback.indices![1]!, true] : undefined;
  // The quote that follows `"&password="` opens nothing.
  if (quote !== '' && !sign.includes(quote) && text[at] === quote && matchAt(/.(?:\s|[+.,;:)\]}>]|$)/y, text, at))
    return undefined;
  // `f("password", "email")` is a list, but `getenv("DB_PASSWORD", "x")` and `put("password", "x")` give a value.
  const isList =
    /^\W*,\s*$/.test(sign) && !SETTER.test(before) && !(/^["'],/.test(sign) && /^(?:[A-Z\d_]+|--.*)$/.test(name));
  if (
    isList ||
    /\),\s*$/.test(sign) ||
    (/^\W*\(\s*$/.test(sign) && !/(?:^|\.)(?:set|with)|\.password$/i.test(name) && !before.endsWith('string '))
  )
    return undefined;
  // In `user, password = "a", "b"`, the name has the value at its own place.
  const place = /^ :?= $/.test(sign) ? /^[ \t]*(?:var )?((?:\w+, )+)$/.exec(before)?.[1].split(',').length : 0;
  if (place) at += matchAt(new RegExp(String.raw`(?:[^,\n]{1,200}, ){${place - 1}}`, 'y'), text, at)?.[0].length ?? 0;
  const gap = /[:=]/.test(sign) && /[\r\n]/.test(text[at] ?? '') ? (matchAt(BELOW, text, at)?.[0].length ?? 0) : 0;
  if (!sign.includes('=') || /["'`]/.test(text[at + gap] ?? '')) at += gap;
  if (sign.trim() === '>' && !/<(?:\w+:)?$/.test(before)) return undefined;
  if (sort === 'document' && matchAt(/\*{1,2}(?=[^\s*]+\*)/y, text, at)) at += Number(text[at + 1] === '*') + 1;
  if (naming.isProse) at += matchAt(/<(?:code|b|strong)>|`(?=`[^`])/y, text, at)?.[0].length ?? 0;
  const quoted = valueAt(text, at, false);
  // A shell runs what stands in backticks.
  if (quoted && sort === 'script' && sign === '=' && matchAt(/`[\w/-]+ /y, text, at)) return [[at, at], true];
  // In a list, what follows may be the next name.
  const isName =
    quoted &&
    (text[quoted[1] + 1] === ':' || (/[A-Z]["'], ["']$/.test(before) && !/[^A-Z_]/.test(text.slice(...quoted))));
  if (isName && sign.includes(',')) return undefined;
  // A list under `password` as a rule names things, and what it is compared with is as often a keyword.
  const isGiven =
    !/[!=]=/.test(sign) &&
    (naming.isProse || !sign.includes('- ') || sign.includes('<-')) &&
    !(gap > 0 && text.startsWith('- ', at - 2)) &&
    (sort !== 'code' || !/^["'`]\s*$/.test(sign) || /^[A-Z]/.test(name));
  const found: Found | undefined = quoted ? [quoted, true] : bareValue(naming, sign, at);
  return found && [found[0], found[1] && isGiven];
}

/** The other literals from `from` to the end of the statement, but for those that belong to other names. */
function* valuesAround(naming: Naming, from: number, to: number): Generator<Found> {
  const { sort, before, end, isProse } = naming;
  const text = naming.text.slice(from, to);
  const isAfter = from === end;
  // From a sign that gives a value up to a comma, any literal outside brackets may be the value.
  let isInValue =
    isAfter &&
    !isProse &&
    /^[\w \t:<>?"'\]]{0,40}(?:=(?![=~])|by lazy)|^["']?:/.test(text) &&
    !/^[^\n]{0,40}[!=<>]=/.test(text);
  let isEntry =
    naming.quote !== '' || /\b(?:name|key): *$|<key>$/.test(before) || /^[^\w\n]*(?:(?:\w+\()?\{|:\r?\n)/.test(text);
  let [quote, depth, isOthers, leadFrom] = [isAfter ? naming.quote : '', 0, false, 0];
  const found = ([start, stop]: Span, isGiven: boolean): Found => [[from + start, from + stop], isGiven];
  for (let at = 0, token; (token = matchAt(TOKEN, text, at));) {
    const { 0: sign, index, groups } = token;
    const isInProse = quote !== '' || (isProse && naming.quote === '') || sort === 'document';
    at = index + sign.length;
    if (quote !== '' && sign[0] === quote) [quote, at] = ['', index + 1];
    else if (groups!.key && !(isInProse && sign.includes(': ') && !VALUE_KEY.test(sign) && !/^\W/.test(sign))) {
      const isOwn = VALUE_KEY.test(sign) && (isEntry || isProse) && depth >= 0;
      const value = text[at] === quote ? undefined : valueAt(text, at, isOwn && sort === 'settings');
      // In `{name: a, value: b}`, the brace is no part of the value.
      if (value && isOwn)
        yield found(
          [value[0], value[1] - Number(before.includes('{') && /^[^$]*\}$/.test(text.slice(...value)))],
          true,
        );
      else isOthers ||= !isOwn;
      if (value) leadFrom = at = value[1] + Number(value[0] > at);
    } else if (groups!.word) {
      const span: Span = [index, index + sign.replace(/\.+$/, '').length];
      const lead = text.slice(0, index);
      if (index > 80 || !(sort === 'script' || (isProse && isInProse)) || /[=[\\]$/.test(lead) || CODE.test(sign))
        continue;
      const isSaid =
        (/\b(?:default|initial|demo)\b/i.test(before) && /^(?: \w+){0,5} is $/.test(lead)) ||
        (lead === ' ' && /\b(?:as|user(?:name)?) \S+ (?:with|and) (?:the )?$/.test(before));
      if (isSaid && matchAt(CLAUSE_END, text, span[1]) && !STATE.test(text.slice(...span))) yield found(span, true);
      else if (/^[^_]*\d[^_]*$/.test(sign)) yield found(span, false);
    } else if (sign === ',') isInValue &&= depth > 0;
    else if ('([{'.includes(sign)) {
      // A block of statements is no value.
      if (sign === '{' && !isEntry && /^\s*\n/.test(text.slice(at, at + 3))) return;
      depth++;
    } else if (')]}'.includes(sign)) isInValue = --depth >= 0 && isInValue;
    else if (sign === '\n' || sign === ';') {
      if (
        isAfter &&
        !(sign === ';' && isInProse) &&
        (depth <= 0 || (isProse && quote === '' && naming.quote === '')) &&
        !matchAt(GOES_ON, text, index)
      )
        return;
    } else if (!(sign === "'" && /\w\w'$/.test(text.slice(Math.max(index - 2, 0), at)))) {
      const marked = /^[*<]|``/.test(sign)
        ? matchAt(/[^\s*<`]+(?=\*\*|<\/|``)/dy, text, at)?.indices![0]
        : valueAt(text, index, false);
      // A Go struct's tag is an entry.
      if (sign === '`' && /^\w+:"/.test(text.slice(at))) {
        isEntry = true;
        continue;
      }
      if (marked === undefined) {
        if (text[at] === sign) at++;
        continue;
      }
      const lead = text.slice(Math.max(index - 80, 0), index);
      const isSaid =
        isInProse &&
        (leadFrom === 0 || lead.endsWith(' is ')) &&
        (SAYS.test(lead) || (/pass/i.test(naming.name) && /^[\s`*"')]*$/.test(lead))) &&
        index < 80 &&
        !/ |^[a-z]+(?:[A-Z][a-z]+)+$/.test(text.slice(...marked)) &&
        !CODE.test(text.slice(...marked));
      const isBranch =
        isInValue &&
        (depth === 0
          ? /(?:[?:]|\bthen) $/.test(lead) && !/^.\s*[.+]/.test(text.slice(marked[1], marked[1] + 4))
          : lead.endsWith('lazy { '));
      yield found(marked, isBranch || (isAfter && !isOthers && (isSaid || (!isInProse && FALLBACK.test(lead)))));
      leadFrom = at = marked[1] + (sign[0] === '<' ? 0 : sign.length);
    }
  }
}

export function* valuesNear(naming: Naming): Generator<Found> {
  const { text, name, before, end, quote } = naming;
  const direct = directValue(naming);
  // Log in with the "x" password.
  const said =
    naming.isProse && name === 'password'
      ? /["`'](?<=\bwith (?:the )?.|(?=\S+ as ).)([^\s"`']+)["`'] (?:as (?:the |your )?)?$/d.exec(before)
      : null;
  if (said) yield [said.indices![1]!.map((at) => at + end - name.length - before.length) as Span, true];
  if (direct) yield direct;
  if (direct?.[1]) return;
  const isSettings = naming.sort === 'settings';
  const entry = isSettings || /^\s*(?:name|key) += "/.test(before) ? matchAt(ENTRY_VALUE, text, end) : null;
  const value = entry && valueAt(text, end + entry[0].length, isSettings);
  if (value) yield [value, true];
  yield* valuesAround(naming, end, end + REACH);
  const start = end - name.length;
  // Swift's `setValue("x", forKey: "password")`, and an entry whose value is above its name.
  const offset = Math.max(start - 120, 0);
  const given = /(?:"([^"\n]+)", for\w+: "|- value: *["']?([^\n"']+)["']?\r?\n[ \t]+name: *["']?)$/d.exec(
    /(?:for\w+|name): *["']?$/.test(before) ? text.slice(offset, start) : '',
  );
  if (given) yield [(given.indices![1] ?? given.indices![2]!).map((at) => at + offset) as Span, true];
  if (!naming.isProse && /["']/.test(before)) yield* valuesAround(naming, start - before.length, start - quote.length);
}
