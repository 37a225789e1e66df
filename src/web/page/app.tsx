import { KeyRound, Unplug } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { type Failure, NO_TOKEN } from './api.ts';
import { WaitingBanner } from './approvals.tsx';
import { ChatBanner, lastChat } from './chat/view.tsx';
import { ProjectContext } from './project.ts';
import { LIVE_MS, useQuery } from './queries.ts';
import { useRoute } from './route.ts';
import { Sidebar } from './sidebar.tsx';
import { EmptyState, ErrorNotice, Toasts } from './ui/feedback.tsx';
import { CHAT_VIEW, viewNamed } from './views.ts';

function LockedOut({ error }: { error: Failure }) {
  const [icon, title] = error.status === NO_TOKEN ? [KeyRound, 'This tab has no key'] : [Unplug, 'Reliant has stopped'];
  return (
    <main class="locked-out">
      <h1 class="visually-hidden">Reliant</h1>
      <EmptyState icon={icon} title={title} text={error.message} />
    </main>
  );
}

export function App() {
  const { data: project, error } = useQuery('GET project', {}, 2 * LIVE_MS);
  const route = useRoute();
  const view = viewNamed(route.view);
  useEffect(() => {
    document.title = [view.title, project?.name, 'Reliant'].filter(Boolean).join(' · ');
  }, [view, project?.name]);

  if (!project) return error ? <LockedOut error={error} /> : null;
  return (
    <ProjectContext.Provider value={project}>
      <Sidebar current={view.under ?? view.name} chat={view === CHAT_VIEW ? route.item : lastChat()} />
      <main>
        {/* What is on screen stays, so that unsaved text can still be copied. */}
        <ErrorNotice error={error} class="banner" />
        <WaitingBanner />
        <ChatBanner openId={view === CHAT_VIEW ? route.item : undefined} />
        <view.Component item={route.item} />
      </main>
      <Toasts />
    </ProjectContext.Provider>
  );
}
