import { BookOpen, Brain, type LucideIcon, MessageSquare, Server, SlidersHorizontal } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { ChatView } from './chat/view.tsx';
import { MemoryView } from './library/memory.tsx';
import { PresetsView } from './library/presets.tsx';
import { SkillsView } from './library/skills.tsx';
import { CatalogView, ServersView } from './servers/view.tsx';

export interface View {
  name: string;
  title: string;
  icon: LucideIcon;
  Component: ComponentType<{ item?: string }>;
  /** The view whose link leads to it, when it has none of its own. */
  under?: string;
}

export const CHAT_VIEW: View = { name: 'chat', title: 'Chat', icon: MessageSquare, Component: ChatView };

export const SETTINGS_VIEWS: View[] = [
  { name: 'servers', title: 'MCP Servers', icon: Server, Component: ServersView },
  { name: 'catalog', title: 'Recommended servers', icon: Server, Component: CatalogView, under: 'servers' },
  { name: 'skills', title: 'Skills', icon: BookOpen, Component: SkillsView },
  { name: 'memory', title: 'Memory', icon: Brain, Component: MemoryView },
  { name: 'presets', title: 'Presets', icon: SlidersHorizontal, Component: PresetsView },
];

export function viewNamed(name: string): View {
  return [CHAT_VIEW, ...SETTINGS_VIEWS].find((view) => view.name === name) ?? SETTINGS_VIEWS[0];
}
