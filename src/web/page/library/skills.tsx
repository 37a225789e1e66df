import type { LibraryRow } from '../../api/library.ts';
import { type Output, request } from '../api.ts';
import { useQuery } from '../queries.ts';
import { Loaded } from '../ui/feedback.tsx';
import { Facts, ViewHeader } from '../ui/labels.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { CreateButton, Editable, Library } from './library.tsx';

const EXAMPLE = { name: 'release-notes', description: 'What it does, and when an agent should use it' };

function Preview({ body, supportingFiles, hasMoreFiles }: Output<'GET skill'>) {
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
  return (
    <Loaded query={useQuery('GET skill', { name, id })}>
      {(skill) =>
        skill.source && scope !== 'built-in' ? (
          <Editable
            source={skill.source}
            save={(text, revision) => request('POST skill/save', { scope, name, text, revision })}
          >
            <Preview {...skill} />
          </Editable>
        ) : (
          <>
            <small>
              {scope === 'built-in' ? 'It is built in.' : 'It is not edited here, since other agents may own it.'} A new
              skill of the same name can shadow it.
            </small>
            <Preview {...skill} />
          </>
        )
      }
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
