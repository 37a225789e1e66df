// The operators and library functions that paths are put together with.
import { posix } from 'node:path';
import { isTest } from '../../graph/test-code.ts';
import { definitionsNamed } from '../../lookup.ts';
import { below, folderOf, foldersAbove } from '../../paths.ts';
import { Kind } from '../../scan/format.ts';
import { makeCollection, MAX_ITEMS, onList } from './collections.ts';
import { callsOf } from './declarers.ts';
import { parsedAddress, usualFlag } from './defaults.ts';
import { beansOf, isInstance } from './instances.ts';
import type { Interpreter } from './interpreter.ts';
import type { Source } from './source.ts';
import {
  ASSUMED,
  entryOf,
  HOLE,
  itemsOf,
  list,
  sureTextOf,
  text,
  textOf,
  textsOf,
  unknown,
  type Value,
  varying,
} from './values.ts';

const MAX_TEXT = 2000;
/** NestJS' `configService.get('app.prefix')` */
export const READS_SETTING = /config\w*\.get(?:OrThrow)?$/i;

const isKnown = (value: Value): boolean => value.is === 'text' && !value.text.includes(HOLE);

/** A setting that cannot be read is taken to have its default. */
export function orDefault(value: Value, fallback: Value): Value {
  if (isKnown(value) || value.is === 'router' || value.is === 'list') return value;
  return isKnown(fallback) ? text(textOf(fallback) + ASSUMED) : value.is === 'unknown' ? fallback : value;
}

function format(template: string, holes: RegExp, values: Value[]): Value {
  let next = 0;
  return text(template.replace(holes, () => textOf(values[next++], HOLE)));
}

export function operate(operator: string, left: Value, right: Value): Value {
  switch (operator) {
    case '+':
    case '.': {
      if (left.is === 'list' || right.is === 'list')
        return list([...itemsOf(left), ...itemsOf(right)].slice(0, MAX_ITEMS));
      // Every branch is taken, also that of `if (!path.endsWith('/')) path += '/'`.
      if (textOf(right) === '/' && textOf(left).endsWith('/')) return left;
      const joined = textOf(left) + textOf(right);
      return (left.is === 'text' || right.is === 'text') && joined.length < MAX_TEXT ? text(joined) : unknown();
    }
    case '%':
      return left.is === 'text' ? format(left.text, /%[sd]/g, itemsOf(right)) : unknown();
    case '||':
    case '??':
    case 'or':
      return orDefault(left, right);
    case '?':
      if (
        left.is === 'list' &&
        right.is === 'list' &&
        [...left.items, ...right.items].some(({ is }) => is === 'router')
      )
        return list([...left.items, ...right.items]);
      return left.is === 'text' || right.is === 'text' ? text(HOLE) : unknown('', [left, right]);
    case '[]':
      return (left.is === 'list' && (left.keys.get(textOf(right)) ?? left.items[Number(textOf(right))])) || unknown();
    default:
      return unknown();
  }
}

/** Flask's `config["NAME"]` is by default what the project's settings give that name, if they agree. */
export function settingNamed(run: Interpreter, name: string, { facts }: Source): Value {
  const values = definitionsNamed(run.snapshot, name)
    .filter((each) => each.kind >= Kind.Field && each.file.language === facts.language && !isTest(each))
    .map((each) => textOf(run.valueOf(each)));
  return new Set(values).size === 1 ? orDefault(unknown(), text(values[0])) : unknown();
}

/** The folder of the PHP application that a file is in. */
export function baseFolderOf({ snapshot }: Interpreter, path: string): string {
  return foldersAbove(folderOf(path)).find((folder) => snapshot.fileAt(below(folder, 'composer.json'))) ?? '';
}

/** `config('api.prefix')` is an entry of what `config/api.php` returns. */
function laravelSetting(run: Interpreter, key: string, { path }: Source): Value | undefined {
  const [file, ...keys] = key.split('.');
  const places = foldersAbove(folderOf(path)).map((folder) => below(folder, `config/${file}.php`));
  const all = run.moduleAt(places.find((each) => run.snapshot.fileAt(each)) ?? '')?.locals.get('return');
  const found = keys.reduce(entryOf, all);
  return found?.is === 'text' ? varying(found) : undefined;
}

/** `app.prefix` is by default an entry of the record that `registerAs('app', () => …)` gives. */
function registeredSetting(run: Interpreter, key: string): Value | undefined {
  const [name, ...keys] = key.split('.');
  if (keys.length === 0) return undefined;
  const found = callsOf(run, /\.[cm]?[jt]s$/, 'registerAs')
    .filter(({ given }) => textOf(given.items[0]) === name)
    .flatMap(({ given }) => keys.reduce(entryOf, given.items[1] && run.call(given.items[1], [])) ?? []);
  return found.length === 1 && isKnown(found[0]) ? orDefault(unknown(), found[0]) : undefined;
}

function onText(word: string, value: string, args: Value[]): Value | undefined {
  if (/^(?:toLowerCase|lower|downcase)$/.test(word)) return text(value.toLowerCase());
  const sign = word === 'split' && args.length === 1 && sureTextOf(text(value)) ? sureTextOf(args[0]) : undefined;
  if (sign?.length === 1) return { ...list(value.split(sign).map(text)), isWhole: true };
  if (word === 'format') return format(value, /\{\d*\}/g, args);
  if (word === 'join' && args[0]?.is === 'list') return text(textsOf(args[0]).join(value));
  if (/^[lr]?strip$/.test(word) && textOf(args[0]) === '/') {
    const rest = word === 'rstrip' ? value : value.replace(/^(\u0002*)\/+/, '$1');
    return text(word === 'lstrip' ? rest : rest.replace(/\/+(\u0002*)$/, '$1'));
  }
  return /^(?:to_s|to_sym|to_string|to_owned|as_str|into|freeze|toString)$/.test(word) ? text(value) : undefined;
}

/** Nothing, if it is no call that we know. `name` is the callee as it is written. */
export function applyBuiltIn(
  run: Interpreter,
  name: string,
  receiver: Value | undefined,
  args: Value[],
  source: Source,
  valueNamed: (name: string) => Value | undefined,
): Value | undefined {
  const word = name.slice(name.lastIndexOf('.') + 1);
  if (receiver?.is === 'list') return isInstance(receiver) ? undefined : onList(run, word, receiver, args);
  if (receiver?.is === 'text') return onText(word, receiver.text, args);
  const [first, ...rest] = args;
  const collection = makeCollection(name, args);
  if (collection !== undefined || first === undefined) return collection;
  if (name === 'url.Parse') return parsedAddress(first);
  if (/^(?:parse|to|as|str_?to)_?bool(?:ean)?$/i.test(word)) return usualFlag(first);
  if (name === 'getattr' && rest[1]?.is === 'text' && /^[A-Z_]+$/.test(textOf(rest[0])))
    return orDefault(unknown(), rest[1]);
  if (/^strings\.Trim(?:Suffix|Right)$/.test(name) && first.is === 'text') return onText('rstrip', first.text, rest);
  if (word === 'getBeansOfType') return beansOf(run, first);
  if (/^(?:fmt\.Sprintf|sprintf|String\.format)$/.test(name)) return format(textOf(first), /%[sdv]/g, rest);
  if (name === 'format') {
    let next = 0;
    const fill = (whole: string, key?: string): string =>
      key === undefined ? whole[0] : textOf(key === '' ? rest[next++] : (rest[Number(key)] ?? valueNamed(key)), HOLE);
    return text(textOf(first).replace(/\{\{|\}\}|\{(\w*)\}/g, fill));
  }
  if (/^(?:path\.)?(?:[jJ]oin|resolve)$/.test(name)) return text(posix.join(...args.map((each) => textOf(each))));
  if (name === 'append' && first.is === 'list') return operate('+', first, list(rest));
  if (name === 'base_path') return text(`/${baseFolderOf(run, source.path)}/${textOf(first)}`);
  if (name === 'nameof') return text(first.is === 'definition' ? first.definition.name : HOLE);
  if (name === 'Object.freeze' || name === 'Object.entries' || name === '_' || name === 'gettext_lazy') return first;
  const read = name === 'config' ? laravelSetting : READS_SETTING.test(name) ? registeredSetting : undefined;
  const setting = read?.(run, textOf(first), source);
  if (setting !== undefined) return setting;
  if (/(?:getenv|environ\.get|^env|^config|ENV\.fetch)$/.test(name) && rest[0]) return orDefault(unknown(), rest[0]);
  return undefined;
}
