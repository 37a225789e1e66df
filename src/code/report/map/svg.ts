// Builds SVG. Whatever comes from a project is escaped here, so that a file's name stays text.

/** Finished markup, as opposed to a string that is still text. */
export interface Markup {
  readonly xml: string;
}

export type Content = Markup | string | false | undefined | Content[];

/** All text is set in a fixed-width font, so that its width is known without the font. */
export const FONT_SIZE = 12;
const CHARACTER_WIDTH = 0.61;
const WIDE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Extended_Pictographic}]/gu;

function escaped(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function xmlOf(content: Content): string {
  if (Array.isArray(content)) return content.map(xmlOf).join('');
  return typeof content === 'string' ? escaped(content) : content ? content.xml : '';
}

export const rounded = (value: number): number => Math.round(value * 10) / 10;

export function element(name: string, attributes: Record<string, string | number>, ...content: Content[]): Markup {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(value)}"`,
  );
  return {
    xml: `<${name}${pairs.join('')}>${xmlOf(content)}</${name}>${name === 'tspan' || name === 'title' ? '' : '\n'}`,
  };
}

export const tooltip = (text: string): Markup => element('title', {}, text);

export function widthOf(text: string): number {
  return ([...text].length + (text.match(WIDE)?.length ?? 0)) * FONT_SIZE * CHARACTER_WIDTH;
}

/** Shortens a text to a width, at its end or, for a path, at its start. */
export function fitted(text: string, width: number, cut: 'start' | 'end' = 'end'): string {
  if (widthOf(text) <= width) return text;
  const signs = [...text];
  const shortened = (count: number): string =>
    cut === 'end' ? `${signs.slice(0, count).join('')}…` : `…${signs.slice(-count).join('')}`;
  let count = Math.floor(width / widthOf(' '));
  while (count > 2 && widthOf(shortened(count)) > width) count--;
  return count > 2 ? shortened(count) : '';
}
