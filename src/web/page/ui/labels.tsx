import type { ComponentChildren } from 'preact';
import { SCOPE_LABELS } from '../project.ts';

export function Badge({ tone = '', children }: { tone?: string; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function ScopeBadge({ scope }: { scope: keyof typeof SCOPE_LABELS }) {
  return <Badge tone={`scope-${scope}`}>{SCOPE_LABELS[scope]}</Badge>;
}

/** A stranger's text, with each character spelled out that could hide or reorder others. */
export function Verbatim({ text }: { text: string }) {
  return <>{text.replace(/[^\P{C}\t]/gu, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`)}</>;
}

/** Text to read line by line. In a diff, `+` and `-` lines are coloured. */
export function Lines({ text, isDiff, label }: { text: string; isDiff: boolean; label: string }) {
  const toneOf = (line: string) => (isDiff ? { '+': 'success', '-': 'error' }[line[0]] : undefined);
  return (
    <pre class="lines-to-read" role="group" aria-label={label} tabIndex={0}>
      {text.split('\n').map((line, index) => (
        <div key={index} class={toneOf(line)}>
          <Verbatim text={line} />
        </div>
      ))}
    </pre>
  );
}

/** Named values. Those that are not set are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  const shown = Object.entries(facts).filter(([, value]) => value !== undefined && value !== false && value !== '');
  return (
    <dl class="facts">
      {shown.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function ViewHeader({ title, about, children }: { title: string; about: string; children?: ComponentChildren }) {
  return (
    <header class="view-header">
      <div>
        <h1>{title}</h1>
        <p class="muted">{about}</p>
      </div>
      <div class="actions">{children}</div>
    </header>
  );
}
