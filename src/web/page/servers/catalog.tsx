import { BookOpen, Check as CheckIcon, Download, ExternalLink } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { type Input, type Output, request } from '../api.ts';
import { SCOPE_LABELS, useProject } from '../project.ts';
import { useAction, useQuery } from '../queries.ts';
import { hrefOf } from '../route.ts';
import { Button } from '../ui/controls.tsx';
import { ErrorNotice, Loaded } from '../ui/feedback.tsx';
import { Badge } from '../ui/labels.tsx';
import { type CatalogItem, ConflictDialog, missingVariables, ScopeDialog, SummaryDialog } from './install.tsx';

type Request = Input<'POST catalog/install'>;
type Step = { asking?: boolean; wish?: Request } & Partial<Output<'POST catalog/install'>>;

/** `oneClickScope` is where it is installed without a question, if there is such a place. */
function Card({ item, oneClickScope }: { item: CatalogItem; oneClickScope?: Request['scope'] }) {
  const { name, summary, homepage, needs, skills, installedIn } = item;
  const [step, setStep] = useState<Step>({});
  const install = async (wish: Request) => setStep({ wish, ...(await request('POST catalog/install', wish)) } as Step);
  const installAtOnce = useAction(install);
  const ask = () => setStep({ asking: true });
  const begin = () =>
    oneClickScope && missingVariables(item).length === 0 ? installAtOnce.run({ name, scope: oneClickScope }) : ask();
  const onClose = () => setStep({});

  return (
    <li class="card offer" aria-label={name}>
      <header>
        <h2>{name}</h2>
        {homepage && (
          <a class="button quiet square" href={homepage} target="_blank" rel="noreferrer" aria-label={`About ${name}`}>
            <ExternalLink />
          </a>
        )}
      </header>
      <p class="muted">{summary}</p>
      <p class="actions">
        {needs.map((need) => (
          <Badge key={need.name} tone={need.met ? '' : 'warning'}>
            {need.met ? 'Uses' : 'Needs'} {need.name}
          </Badge>
        ))}
        {skills.length > 0 && (
          <Badge tone="scope-project">
            <BookOpen />
            With a skill
          </Badge>
        )}
      </p>
      <ErrorNotice error={installAtOnce.error} />
      <footer class="actions">
        {installedIn.length === 0 ? (
          <Button icon={Download} busy={installAtOnce.busy} onClick={begin}>
            Install
          </Button>
        ) : (
          <a class="installed" href={hrefOf('servers', name)}>
            <CheckIcon />
            In {installedIn.map((scope) => SCOPE_LABELS[scope]).join(' and ')}
          </a>
        )}
        {(oneClickScope || installedIn.length > 0) && (
          <Button kind="quiet" onClick={ask}>
            Choose scope…
          </Button>
        )}
      </footer>
      {step.asking && <ScopeDialog item={item} usual={oneClickScope} install={install} onClose={onClose} />}
      {step.conflicts && (
        <ConflictDialog
          conflicts={step.conflicts}
          install={(overwrite) => install({ ...step.wish!, overwrite })}
          onClose={onClose}
        />
      )}
      {step.summary && <SummaryDialog summary={step.summary} onClose={onClose} />}
    </li>
  );
}

export function Catalog() {
  const { scopes } = useProject();
  return (
    <Loaded query={useQuery('GET catalog', {})}>
      {({ items, rememberedScope }) => (
        <div class="scroll stack">
          {rememberedScope && <p class="muted">One click installs to {SCOPE_LABELS[rememberedScope]}, as you chose.</p>}
          <ul class="offers">
            {items.map((item) => (
              <Card key={item.name} item={item} oneClickScope={scopes.length === 1 ? scopes[0] : rememberedScope} />
            ))}
          </ul>
        </div>
      )}
    </Loaded>
  );
}
