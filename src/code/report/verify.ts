import { counted } from '../../base/words.ts';
import type { Claim } from '../change/verify/claims/claim.ts';
import type { Evidence, Finding, Verification } from '../change/verify/verify.ts';

const NO_CLAIM =
  'UNVERIFIED The text holds no claim that can be checked. Write `X is defined at FILE:LINE`, `FILE:LINE` or `A calls B`.';

function claimText(claim: Claim): string {
  if (claim.kind === 'call') return `${claim.caller} ${claim.isDenied ? 'does not call' : 'calls'} ${claim.callee}`;
  const { name, relation, file, line, lastLine, isDenied } = claim;
  const place = line === undefined ? file : `${file}:${line}${lastLine === undefined ? '' : `-${lastLine}`}`;
  if (name === undefined) return place;
  const verb = relation === 'defined' || relation === 'called' ? `${relation} ` : '';
  return `${name} ${isDenied ? 'not ' : ''}${verb}${line === undefined ? 'in' : 'at'} ${place}`;
}

function findingText({ fact, about, places, more, nearest = [] }: Finding): string {
  const listed = (each: (place: Evidence) => string): string =>
    places.map(each).join(', ') + (more > 0 ? ` and ${more} more` : '');
  const at = ({ path, line }: Evidence): string => (line === undefined ? path : `${path}:${line}`);
  const definitions = listed(
    (place) => `${at(place)}${`.${about}`.endsWith(`.${place.name}`) ? '' : ` (${place.name})`}`,
  );
  const sites = listed((place) => `${at(place)}${place.name === undefined ? '' : ` in ${place.name}`}`);
  switch (fact) {
    case 'defined':
      return `defined at ${definitions}`;
    case 'inside':
      return `inside its definition at ${definitions}`;
    case 'called':
    case 'used':
      return `${about} is ${fact} at ${sites}`;
    case 'line exists':
      return `the line exists, ${sites}`;
    case 'only the line exists':
      return `the line exists, but ${about} is not there; it is defined at ${definitions}`;
    case 'maybe called':
      return `the receiver is uncertain at ${sites}`;
    case 'other owner':
      return `the last name of ${about} is at ${sites}, but not under that type or module`;
    case 'not tracked':
      return `the word is at ${sites}, as a local name or plain text`;
    case 'never defined':
      return `${about} is not defined in any indexed file${nearest.length > 0 ? `; nearest: ${nearest.join(', ')}` : ''}`;
    case 'never called':
      return `no call to ${about} is certain`;
    case 'past the end':
      return listed(({ path, line }) => `${path} has ${counted(line!, 'line')}`);
    case 'no such file':
      return `there is no such file${places.length > 0 ? `; did you mean ${sites}?` : ''}`;
    case 'ambiguous file':
      return `${about} is ambiguous; give the folder: ${sites}`;
    case 'unread file':
      return about!;
  }
}

export function renderVerification({ claims }: Verification): string {
  if (claims.length === 0) return NO_CLAIM;
  const rows = claims.map((each) => `${each.verdict} ${claimText(each.claim)} -- ${findingText(each)}`);
  if (claims.length === 1) return rows[0];
  const tally = ['FALSE', 'UNVERIFIED', 'VERIFIED'].flatMap((verdict) => {
    const count = claims.filter((each) => each.verdict === verdict).length;
    return count > 0 ? `${count} ${verdict.toLowerCase()}` : [];
  });
  return [`${claims.length} claims: ${tally.join(', ')}`, ...rows].join('\n');
}
