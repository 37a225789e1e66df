import type { Language } from './language.ts';
import { BACKQUOTED_NAME, DASH_COMMENT, NESTED_STAR_COMMENT } from './forms.ts';

const CREATE = 'create or? replace/alter? temp/temporary/unlogged/materialized/unique/virtual/constraint/recursive*';
const NAMED = 'if? not? exists? PATH';

export const SQL: Language = {
  name: 'SQL',
  extensions: 'sql psql pgsql plsql ddl',
  telltale:
    /(?:CREATE|ALTER|DROP) (?:OR REPLACE )?(?:TABLE|VIEW|INDEX|FUNCTION|PROCEDURE|TRIGGER)\b|INSERT INTO |\s*END IF;/,
  forms: [
    DASH_COMMENT,
    NESTED_STAR_COMMENT,
    { type: 'string', open: "'", prefixes: 'E e', close: "'", plain: ["''"], escape: '\\', multiline: true },
    { type: 'string', open: "'", close: "'", plain: ["''"], multiline: true },
    { type: 'name', open: '"', close: '"' },
    BACKQUOTED_NAME,
  ],
  nameSigns: '$@',
  marks: { '::': 'operator', ':=': 'operator' },
  caselessWords: true,
  foldsNames: 'case',
  words: {
    reserved: `all alter and any array as begin between by case check create declare default delete distinct drop else elsif
      end except exists filter from group having if in insert intersect into is join key lateral like limit loop not on operator
      or order over perform references return returning returns select set table then union unique update using values
      when where while with`,
    literal: 'true false',
    nothing: 'null',
    primitive: 'char character varchar varying nvarchar decimal numeric float bit binary varbinary timestamp int',
  },
  phrases: [
    ['function', `${CREATE} function/procedure/proc/aggregate ${NAMED} <fenced>/<until-next>`],
    ['function', `${CREATE} trigger ${NAMED} <statement>`],
    ['struct', `${CREATE} table/view ${NAMED} ()`],
    ['struct', `${CREATE} table/view ${NAMED} <statement>`],
    ['type', `${CREATE} type/domain ${NAMED} <statement>`],
    ['variable', `${CREATE} index/sequence concurrently? ~on ${NAMED} <statement>`],
    ['module', `${CREATE} schema ${NAMED}`],
    ['field', '<in-type> <in-parens> ~<after-value> ~primary/foreign/constraint/index/exclude NAME <word>'],
    ['call', 'execute function/procedure PATH'],
    ['call', 'call/exec PATH'],
    ['mention', '~^execute into/references/table/function/procedure/exists/with/copy/as only? PATH'],
    ['mention', 'on PATH using? <name>? () ;/where'],
  ],
  strings: { evaluators: /^(?:as|do|execute)$/i },
  visibility: 'project',
  publicBy: 'default',
};
