// A macro can put a bare name anywhere, also after a dot or a path, so what the name means in sight proves little.
import type { Resolver } from '../resolve/resolver.ts';
import { definitionsNamed } from '../lookup.ts';
import type { Definition } from '../scan/facts.ts';
import { Kind, Role } from '../scan/format.ts';
import { isAccess, Tok } from '../scan/lex/tokens.ts';
import { bindSpot, kindNear, type Spot } from './spots.ts';

/** The names before the `!` of the macros whose brackets hold it, innermost first. */
function bangMacrosAround({ inspection: { tokens }, token }: Spot): string[] {
  const names: string[] = [];
  for (let open = token.outer; open >= 0; open = tokens[open].outer) {
    const [name, bang] = [tokens[open - 2], tokens[open - 1]];
    if (bang?.kind === Tok.Bang && name?.kind === Tok.Name && name.end === bang.offset) names.push(name.text);
  }
  return names;
}

/** Whether it is one whole argument, with nothing beside it. */
export function isWholeArgument(spot: Spot): boolean {
  const { inspection, token } = spot;
  const isFirst = token.outer === token.index - 1 || kindNear(spot, -1) === Tok.Comma;
  return isFirst && (inspection.tokens[token.outer]?.partner === token.index + 1 || kindNear(spot, 1) === Tok.Comma);
}

/** Whether a bare name that is not bound to `definition` may reach it all the same, through a macro. */
export function mayReachThroughMacro(resolver: Resolver, spot: Spot, definition: Definition): boolean {
  const { use, token, inspection } = spot;
  const { bangMacros, directives } = use.file.language;
  if ((!bangMacros && !directives) || use.role !== Role.Use || isAccess(kindNear(spot, -1))) return false;

  const caller = inspection.tokens[token.outer - 1];
  const isCArgument = definition.owner !== undefined && caller?.kind === Tok.Name && isWholeArgument(spot);
  const macros = bangMacros ? bangMacrosAround(spot) : isCArgument ? [caller.text] : [];
  if (macros.length === 0) return false;
  if (bindSpot(resolver, spot).targets.length === 0) return true;
  // It names something else too, which a library's macro takes as it is. One of ours may not.
  const isOurs = (name: string) => definitionsNamed(resolver.snapshot, name).some(({ kind }) => kind === Kind.Macro);
  return isWholeArgument(spot) && isOurs(macros[0]);
}
