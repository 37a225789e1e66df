import { counted } from '../../base/words.ts';
import type { Dependents, Listing } from '../change/impact/dependents.ts';
import type { Impact, Risk } from '../change/impact/impact.ts';
import { unreadRow } from './answer.ts';
import { routesRow } from './routes.ts';
import { moreRow, notDefined, placeTitle, siteRows, someOf, type Spelling } from './sites.ts';

const MAX_DEFINITIONS = 5;

function section<Item>(listing: Listing<Item>, title: string, rows: string[], spell: Spelling): string[] {
  return listing.total === 0 ? [] : [title, ...rows, ...moreRow(listing.total - listing.items.length, spell)];
}

function dependentRows({ direct, indirect, tests, cutBy }: Dependents, spell: Spelling): string[] {
  const users = indirect.items.map((user) => ({ ...user, in: `${user.name ?? '(top level)'} via ${user.via}` }));
  const testRows = tests.items.map(
    ({ path, sure, steps }) => `  ${sure ? '' : '? '}${path}${steps > 1 ? ` (${steps} steps)` : ''}`,
  );
  return [
    ...section(
      direct,
      `${counted(direct.total, 'direct use')} in ${counted(direct.files, 'file')}`,
      siteRows(direct.items),
      spell,
    ),
    ...section(
      indirect,
      `${counted(indirect.total, 'indirect user')} in ${counted(indirect.files, 'file')}`,
      siteRows(users),
      spell,
    ),
    ...section(tests, counted(tests.total, 'test file'), testRows, spell),
    ...(cutBy === 'depth' ? [`(users may go on; raise ${spell('depth')})`] : []),
    ...(cutBy === 'size' ? ['(too many users to follow them all; ask for the impact of one of them)'] : []),
  ];
}

function reasonsOf({ direct, sureFiles, tests, cutBy }: Dependents, noun: string): string[] {
  const unsure = direct.files - sureFiles;
  return [
    `${sureFiles === 0 ? 'surely used in no' : `used in ${sureFiles}`} ${noun}${sureFiles > 1 ? 's' : ''} outside tests`,
    ...(unsure > 0 ? [`perhaps in ${unsure} more`] : []),
    tests.total > 0
      ? `reached by ${counted(tests.total, 'test file')}`
      : `no test found${cutBy === undefined ? '' : ' so far'}`,
  ];
}

export function renderImpact(impact: Impact, spell: Spelling): string {
  const { name, definitions, verdict, sample } = impact;
  if (verdict === undefined) return notDefined(name, impact.nearest);
  const reasons = [
    ...(sample === undefined
      ? reasonsOf(impact, 'file')
      : [
          `used outside tests in ${impact.sureFiles} of a sample of ${sample.read} files; ${sample.holders} hold the name`,
        ]),
    ...(impact.routes.length > 0 ? [`handles ${counted(impact.routes.length, 'route')}`] : []),
    ...(impact.libraryCalls > 0 ? [`${counted(impact.libraryCalls, 'call')} of a library's method may lead here`] : []),
    ...(impact.isExported ? ['exported, so other projects may use it'] : []),
    ...(impact.isCalledUnnamed ? ['may also be called without being named'] : []),
  ];
  const titles = someOf(definitions.map(placeTitle), MAX_DEFINITIONS);
  return [
    `Impact of ${name}: ${verdict} (${reasons.join('; ')})`,
    definitions.length === 1
      ? titles
      : `${definitions.length} definitions; Owner.name or ${spell('anchor_file')} picks one: ${titles}`,
    ...routesRow(impact.routes),
    ...dependentRows(impact, spell),
    ...(sample === undefined ? [] : [`(only the sample is listed; give ${spell('limit')} to count every use)`]),
    ...unreadRow(impact.unreadHolders),
  ].join('\n');
}

const RISK_NAMES = { low: 'Low', moderate: 'Medium', high: 'High' };

export function renderRisk(risk: Risk, spell: Spelling): string {
  const size = [counted(risk.lines, 'line'), counted(risk.definitions, 'definition'), counted(risk.todos, 'TODO')].join(
    ', ',
  );
  const reasons = [...reasonsOf(risk, 'other file'), risk.isUnwieldy ? `hard to survey at ${size}` : size];
  const mostUsed = risk.mostUsed.map(({ name, uses }) => `${name} (${uses})`);
  return [
    `Risk of editing ${risk.path}: ${RISK_NAMES[risk.verdict]} (${reasons.join('; ')})`,
    ...(mostUsed.length > 0 ? [`most used, tests included: ${mostUsed.join(', ')}`] : []),
    ...dependentRows(risk, spell),
  ].join('\n');
}
