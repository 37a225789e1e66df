import { ArrowLeft, Search, SearchX } from 'lucide-preact';
import type { ComponentChildren, TargetedKeyboardEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SCOPE_LABELS, useProject } from '../project.ts';
import { useWindowEvent } from '../queries.ts';
import { hrefOf } from '../route.ts';
import { Button, Choice } from './controls.tsx';
import { EmptyState } from './feedback.tsx';
import { AS_TYPED } from './fields.tsx';

const ROWS_AT_ONCE = 200;

export interface Row {
  id: string;
  name: string;
  description: string;
  scope: keyof typeof SCOPE_LABELS;
}

interface Props<Item> {
  /** The view's name, which is also what its rows are called. */
  view: string;
  rows: Item[];
  /** Without it, a wide window shows the first row. */
  openId?: string;
  renderRow(row: Item): ComponentChildren;
  renderDetail(row: Item): ComponentChildren;
}

/** The rows that hold every word of `query`; those that hold them in their names come first. */
export function matching<Item extends { name: string; description?: string }>(rows: Item[], query: string): Item[] {
  const words = query.toLowerCase().split(/\s+/);
  const holdsAll = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const found = rows.filter(({ name, description = '' }) => holdsAll(`${name} ${description}`));
  return [...found.filter(({ name }) => holdsAll(name)), ...found.filter(({ name }) => !holdsAll(name))];
}

function moveWithArrows(event: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[type=search], li a')];
  const index = stops.indexOf(event.target as HTMLElement);
  if (!step || index < 0) return;
  event.preventDefault();
  stops[index + step]?.focus();
}

/** A list to filter beside the open item. A narrow window shows one or the other. */
export function Browser<Item extends Row>({ view, rows, openId, renderRow, renderDetail }: Props<Item>) {
  const [query, setQuery] = useState('');
  const [scope, setScope] = useState<Row['scope']>();
  // A row that appears above it must not take its place while the user works in it.
  const [firstId] = useState(rows[0]?.id);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const [filter, list] = [useRef<HTMLInputElement>(null), useRef<HTMLUListElement>(null)];
  useWindowEvent('keydown', (event) => {
    const isTyping = (event.target as HTMLElement).closest('textarea, input:not([type=radio]), dialog');
    if (event.key !== '/' || isTyping) return;
    event.preventDefault();
    filter.current!.focus();
  });

  const found = matching(scope ? rows.filter((row) => row.scope === scope) : rows, query);
  const shown = found.slice(0, limit);
  const chosen = rows.find(({ id }) => id === openId);
  const open = openId === undefined ? (rows.find(({ id }) => id === firstId) ?? rows[0]) : chosen;
  const tabStop = open && shown.includes(open) ? open : shown[0];
  useLayoutEffect(
    () => list.current!.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' }),
    [open?.id],
  );

  const scopes = useProject().scopes.map((value) => ({ value, label: SCOPE_LABELS[value].replace('Project ', '') }));
  return (
    <div class={`panes browser ${openId === undefined ? '' : 'is-open'}`}>
      <section class="browser-list" aria-label={`List of ${view}`} onKeyDown={moveWithArrows}>
        <div class="browser-filter">
          <label class="search">
            <Search />
            <input
              ref={filter}
              type="search"
              {...AS_TYPED}
              aria-label={`Filter ${view}`}
              placeholder={`Filter ${view}`}
              value={query}
              onInput={(event) => setQuery(event.currentTarget.value)}
            />
            <kbd aria-hidden="true">/</kbd>
          </label>
          {scopes.length > 1 && (
            <Choice<Row['scope'] | undefined>
              label="Show scope"
              look="segments"
              options={[{ value: undefined, label: 'All' }, ...scopes]}
              value={scope}
              onChange={setScope}
            />
          )}
        </div>
        <ul ref={list}>
          {shown.map((row) => (
            <li key={row.id}>
              <a
                href={hrefOf(view, row.id)}
                aria-current={row === open || undefined}
                tabIndex={row === tabStop ? 0 : -1}
              >
                {renderRow(row)}
              </a>
            </li>
          ))}
          {found.length === 0 && <li class="list-end">No {view} match.</li>}
          {found.length > limit && (
            <li class="list-end">
              <Button onClick={() => setLimit(limit * 3)}>Show more ({found.length - limit} left)</Button>
            </li>
          )}
        </ul>
      </section>
      <section class="browser-detail stack" key={open?.id} aria-label="Details" tabIndex={0}>
        <a class="back" href={hrefOf(view)}>
          <ArrowLeft />
          All {view}
        </a>
        {open ? (
          renderDetail(open)
        ) : (
          <EmptyState icon={SearchX} title="Not found" text={`${openId} is not among the ${view} here.`} />
        )}
      </section>
    </div>
  );
}
