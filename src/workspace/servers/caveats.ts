// The page bundles this file too, so it imports nothing.

/** Why a server may not get what its user expects. */
export function caveatsOf({ withheld, overridden = [] }: { withheld: string[]; overridden?: string[] }): string[] {
  const caveats = [
    withheld.length > 0 &&
      `It has another command or address than in the scope below, so it does not inherit ${withheld.join(', ')}.`,
    overridden.length > 0 && `A higher scope sets ${overridden.join(', ')} too, and wins.`,
  ];
  return caveats.filter((each) => each !== false);
}
