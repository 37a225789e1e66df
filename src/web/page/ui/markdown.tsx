// Markdown is read into tokens and built into elements, so markup in it stays text and no image is ever fetched.
import { decodeHTMLStrict } from 'entities/decode';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';

/** Beyond this, reading the marks could hold up the page. */
const LONGEST_FORMATTED = 200_000;

/** A model reads each line as a line, so the page shows it as one. */
const AS_WRITTEN = { gfm: true, breaks: true };

const elementsOf = (tokens: Token[]): ComponentChildren => tokens.map((token) => elementOf(token as MarkedToken));

function Table({ header, rows }: Tokens.Table) {
  const row = (tag: 'th' | 'td', cells: Tokens.TableCell[]) =>
    h('tr', null, ...cells.map((cell) => h(tag, null, elementsOf(cell.tokens))));
  return (
    <table>
      <thead>{row('th', header)}</thead>
      <tbody>{rows.map((cells) => row('td', cells))}</tbody>
    </table>
  );
}

function Link({ href, tokens, raw }: Tokens.Link) {
  if (!/^https?:\/\//i.test(href)) return <>{raw}</>;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {elementsOf(tokens)}
    </a>
  );
}

function elementOf(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'heading':
      return h('h3', { class: `level-${token.depth}` }, elementsOf(token.tokens));
    case 'paragraph':
      return <p>{elementsOf(token.tokens)}</p>;
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, elementsOf(token.tokens));
    case 'list': {
      const items = token.items.map((item) => h('li', null, elementsOf(item.tokens)));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return <Table {...token} />;
    case 'link':
      return <Link {...token} />;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'text':
      return token.tokens ? elementsOf(token.tokens) : decodeHTMLStrict(token.raw);
    case 'checkbox':
      return <input type="checkbox" disabled checked={token.checked} aria-label={token.checked ? 'Done' : 'To do'} />;
    case 'escape':
      return token.text;
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'space':
      return null;
    default:
      return token.raw;
  }
}

function formatted(text: string): ComponentChildren {
  try {
    if (text.length <= LONGEST_FORMATTED) return elementsOf(Lexer.lex(text, AS_WRITTEN));
  } catch {
    // Marks nested too deeply to read are shown as they were written.
  }
  return <pre>{text}</pre>;
}

export function Markdown({ text }: { text: string }) {
  return useMemo(() => <div class="markdown">{formatted(text)}</div>, [text]);
}
