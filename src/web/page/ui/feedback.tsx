import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../base/words.ts';
import type { Problem } from '../../../workspace/scopes/workspace.ts';
import { UNREACHABLE } from '../api.ts';
import type { Query } from '../queries.ts';

const TOAST_MS = 5000;
const PROBLEMS_SHOWN_AT_ONCE = 2;
const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

/** What a message asks of a terminal, and the page has a button for. */
const ON_THE_PAGE: [RegExp, string][] = [
  [/(?:Run|To review and approve, the user runs) `reliant trust`/g, 'Press Review, at the top'],
  [/Run `reliant mcp login [^`]+`/g, 'Press Sign in'],
];

/** One of our messages, which mark commands with backticks or by indenting them. */
export function Message({ text }: { text: string }) {
  const parts = ON_THE_PAGE.reduce((words, [command, button]) => words.replace(command, button), text)
    .replace(/^ {2}(reliant .*)/gm, '`$1`')
    .split(/`([^`\n]+)`/);
  return (
    <span class="message">{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</span>
  );
}

interface NoticeProps {
  tone: keyof typeof ICONS;
  icon?: LucideIcon;
  class?: string;
  children: ComponentChildren;
}

export function Notice({ tone, icon: Icon = ICONS[tone], class: extra = '', children }: NoticeProps) {
  return (
    <div class={`notice ${tone} ${extra}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      {children}
    </div>
  );
}

export function ErrorNotice({ error, class: extra }: { error?: { message: string }; class?: string }) {
  if (!error) return null;
  return (
    <Notice tone="error" class={extra}>
      <Message text={error.message} />
    </Notice>
  );
}

/** Files that could not be used, or only in part. */
export function Problems({ problems }: { problems: Problem[] }) {
  if (problems.length === 0) return null;
  const lines = problems.map(({ file, message }) => (
    <p key={file + message}>
      <code>{file}</code> <Message text={message} />
    </p>
  ));
  return (
    <Notice tone={problems.every(({ warning }) => warning) ? 'warning' : 'error'} class="problems">
      {problems.length <= PROBLEMS_SHOWN_AT_ONCE ? (
        <div>{lines}</div>
      ) : (
        <details>
          <summary>{counted(problems.length, 'problem')} in your files</summary>
          {lines}
        </details>
      )}
    </Notice>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div class="empty">
      <span class="tile">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>
        <Message text={text} />
      </p>
      {children}
    </div>
  );
}

/** Shows a query's data once it is there, and its error for as long as that lasts. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children(data: Data): ComponentChildren }) {
  const { data, error } = query;
  const isToldByBanner = data && error?.status === UNREACHABLE;
  return (
    <>
      {!isToldByBanner && <ErrorNotice error={error} />}
      {data ? children(data) : !error && <p class="loading">Loading…</p>}
    </>
  );
}

let showToast: (message: { text: string }) => void = () => {};

/** Says briefly that something worked. */
export const toast = (text: string) => showToast({ text });

export function Toasts() {
  const [message, setMessage] = useState<{ text: string }>();
  showToast = setMessage;
  useEffect(() => {
    const timer = setTimeout(() => setMessage(undefined), TOAST_MS);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="toasts" role="status">
      {message && (
        <p>
          <CircleCheck />
          {message.text}
        </p>
      )}
    </div>
  );
}
