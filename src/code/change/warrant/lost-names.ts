// Names that are declared with no definition: a local, a parameter, and a component's prop, which is a literal's key.
import { referencesIn } from '../../graph/uses.ts';
import { projectFor } from '../../project/project.ts';
import { isListed } from '../../resolve/conventions.ts';
import type { FileFacts, Occurrence } from '../../scan/facts.ts';
import { Op, Role } from '../../scan/format.ts';
import { sitesIn } from '../sites.ts';
import { type Change, type Fault, faultAt } from './finding.ts';
import { meaningIn } from './survivors.ts';

const keysIn = (file: FileFacts, name: string): number =>
  file.occurrences(name).filter(({ role }) => role === Role.Key).length;

export function lostNames(change: Change, path: string): Fault[] {
  const { before, after, isInScope } = change;
  const [was, is] = [before, after].map((side) => projectFor(side).code.factsAt(path));
  if (!was || !is || !isInScope(path)) return [];
  const names = [...new Set(referencesIn(is).map(({ nameRef }) => is.nameAt(nameRef)))];
  return [...lostLocals(change, was, is, names), ...(is.language.isComponent ? lostProps(change, was, is, names) : [])];
}

const isBare = ({ role }: Occurrence): boolean => role === Role.Use || role === Role.Call;

/** A use of a local is no bare name to the facts, and becomes one when the declaration goes. */
function lostLocals({ after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  return names
    .filter((name) => {
      const former = was.occurrences(name);
      return (
        former.some(({ role }) => role === Role.Local) &&
        !former.some(isBare) &&
        !isListed(is.language, 'builtins', name)
      );
    })
    .flatMap((name) => sitesIn(is, name))
    .filter(
      ({ use, name }) =>
        isBare(use) && is.definitionsNamed(name).length === 0 && meaningIn(after, use).targets.length === 0,
    )
    .map((site) => faultAt(site, `${site.name} was a local or a parameter, and is not declared here`, false));
}

function lostProps({ after }: Change, was: FileFacts, is: FileFacts, names: string[]): Fault[] {
  return names
    .filter((name) => keysIn(is, name) < keysIn(was, name) && was.definitionsNamed(name).length === 0)
    .flatMap((name) => sitesIn(is, name))
    .filter(({ use }) => {
      const isOwn = use.role === Role.MemberUse && [Op.Self, Op.Context].includes(is.op(use.receiver));
      const isProp = use.role === Role.MemberUse && startsAtProps(use.file, use.receiver);
      return (use.role === Role.Use || isOwn || isProp) && meaningIn(after, use).targets.length === 0;
    })
    .map((site) => faultAt(site, `${site.name} was a key in this component, and may have been its prop`, false));
}

const startsAtProps = (file: FileFacts, receiver: number): boolean =>
  file.op(receiver) === Op.Name && isListed(file.language, 'propsObject', file.nameAt(file.operand(receiver, 1)));
