import type { OpenedSkill } from '../../../workspace/skills/open.ts';
import type { LibraryRow } from '../../api/library.ts';
import { request } from '../api.ts';
import type { Scope } from '../project.ts';
import { useQuery } from '../queries.ts';
import { Loaded } from '../ui/feedback.tsx';
import { Facts, ViewHeader } from '../ui/labels.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Body, CreateButton, Library } from './library.tsx';

const EXAMPLE = { name: 'release-notes', description: 'What it does, and when an agent should use it' };

function Preview({
  body,
  supportingFiles,
  hasMoreFiles,
}: Pick<OpenedSkill, 'body' | 'supportingFiles' | 'hasMoreFiles'>) {
  return (
    <div class="card stack sheet">
      <Markdown text={body} />
      {supportingFiles.length > 0 && (
        <Facts facts={{ 'Its files': supportingFiles.join(', ') + (hasMoreFiles ? ' and more' : '') }} />
      )}
    </div>
  );
}

function Skill({ id, name, scope }: LibraryRow) {
  const reason = scope === 'built-in' ? 'It is built in.' : 'It is not edited here, since other agents may own it.';
  return (
    <Loaded query={useQuery('GET skill', { name, id })}>
      {(skill) => (
        <Body
          {...skill}
          whyNotEditable={`${reason} A new skill of the same name can shadow it.`}
          save={(text, revision) => request('POST skill/save', { scope: scope as Scope, name, text, revision })}
        >
          {'preview' in skill && <Preview {...skill.preview} />}
        </Body>
      )}
    </Loaded>
  );
}

export function SkillsView({ item }: { item?: string }) {
  return (
    <div class="view">
      <ViewHeader title="Skills" about="Instructions that an agent loads when a task calls for them.">
        <CreateButton kind="skill" example={EXAMPLE} create={(fields) => request('POST skill/create', fields)} />
      </ViewHeader>
      <Library kind="skill" query={useQuery('GET skills', {})} item={item} renderBody={(row) => <Skill {...row} />} />
    </div>
  );
}
