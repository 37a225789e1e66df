import { useState } from 'preact/hooks';
import type { PresetParams } from '../../../workspace/presets/parse.ts';
import type { LibraryRow } from '../../api/library.ts';
import { request } from '../api.ts';
import type { Scope } from '../project.ts';
import { useQuery } from '../queries.ts';
import { Loaded } from '../ui/feedback.tsx';
import { SelectField } from '../ui/fields.tsx';
import { Badge, Facts, ViewHeader } from '../ui/labels.tsx';
import { Body, CreateButton, Library } from './library.tsx';

const EXAMPLE = { name: 'docs-writer', description: 'What this agent is for' };

/** The presets in effect, for a picker. */
export function presetOptions(rows: LibraryRow[] = []) {
  return rows.filter(({ shadowedBy }) => !shadowedBy).map(({ name }) => ({ value: name, label: name }));
}

const badges = (words?: string[]) =>
  words && (
    <span class="actions">{words.length > 0 ? words.map((word) => <Badge key={word}>{word}</Badge>) : 'None'}</span>
  );

function Preview({ params }: { params: PresetParams }) {
  const facts = {
    Permission: params.permission,
    Model: badges(params.model?.tags),
    Tools: badges(params.tools),
    'Sub-agents': badges(params.spawn_presets),
    Temperature: params.temperature,
    Thinking: params.thinking_level,
    Prompt: params.system_prompt && <span class="message">{params.system_prompt}</span>,
  };
  return (
    <div class="card sheet">
      {Object.keys(params).length > 0 ? <Facts facts={facts} /> : <p class="muted">It sets nothing yet.</p>}
    </div>
  );
}

function Preset({ id, name, scope }: LibraryRow) {
  return (
    <Loaded query={useQuery('GET preset', { name, id })}>
      {(preset) => (
        <Body
          {...preset}
          whyNotEditable="It is built in. A new preset of the same name shadows it."
          save={(text, revision) => request('POST preset/save', { scope: scope as Scope, name, text, revision })}
        >
          {'preview' in preset && <Preview params={preset.preview} />}
        </Body>
      )}
    </Loaded>
  );
}

export function PresetsView({ item }: { item?: string }) {
  const query = useQuery('GET presets', {});
  const [from, setFrom] = useState('general');
  return (
    <div class="view">
      <ViewHeader title="Presets" about="Named set-ups of an agent: its prompt, tools, model and rights.">
        <CreateButton
          kind="preset"
          example={EXAMPLE}
          create={(fields) => request('POST preset/create', { ...fields, from })}
        >
          <SelectField label="Start from" options={presetOptions(query.data?.rows)} value={from} onChange={setFrom} />
        </CreateButton>
      </ViewHeader>
      <Library kind="preset" query={query} item={item} renderBody={(row) => <Preset {...row} />} />
    </div>
  );
}
