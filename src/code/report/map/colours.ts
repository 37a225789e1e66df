import type { Part } from '../../query/overview.ts';

/** From pale, for a background, to dark, for a line. */
export type Shades = readonly [pale: string, light: string, medium: string, dark: string];

/** In an order that sets neighbours far apart. */
const HUES = [212, 28, 140, 330, 52, 265, 178, 0, 88, 295, 196, 235];

const shades = (hue: number, saturation: number): Shades => {
  const at = (lightness: number): string => `hsl(${hue},${saturation}%,${lightness}%)`;
  return [at(93), at(85), at(75), at(34)];
};

export const NEUTRAL = shades(40, 6);

/** A part has one colour wherever it appears, and so has everything in it. */
export function colouring(parts: readonly Part[]): (path: string) => Shades | undefined {
  return (path) => {
    const index = parts.findIndex((part) => path === part.path || path.startsWith(`${part.path}/`));
    return index < 0 ? undefined : shades(HUES[index % HUES.length], 62);
  };
}

export type Colouring = ReturnType<typeof colouring>;
