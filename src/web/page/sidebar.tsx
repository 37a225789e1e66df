import { FolderGit2, Monitor, Moon, Sun } from 'lucide-preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import logo from './logo.svg';
import { useProject } from './project.ts';
import { hrefOf } from './route.ts';
import { IconButton } from './ui/controls.tsx';
import { CHAT_VIEW, SETTINGS_VIEWS, type View } from './views.ts';

const THEMES = [
  { name: 'system', icon: Monitor },
  { name: 'light', icon: Sun },
  { name: 'dark', icon: Moon },
];

/** A cookie, because each run has another port, and all other storage is kept by port. */
const storedTheme = () => THEMES.findIndex(({ name }) => document.cookie.includes(`reliant-theme=${name}`));

function ThemeButton() {
  const [index, setIndex] = useState(Math.max(storedTheme(), 0));
  const { name, icon } = THEMES[index];
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = name;
    document.cookie = `reliant-theme=${name}; max-age=31536000; samesite=strict`;
  }, [name]);
  return <IconButton icon={icon} label={`Theme: ${name}`} onClick={() => setIndex((index + 1) % THEMES.length)} />;
}

export function Sidebar({ current, chat }: { current: string; chat?: string }) {
  const { name, folder, version } = useProject();
  const link = (view: View) => (
    <a
      key={view.name}
      href={hrefOf(view.name, view === CHAT_VIEW ? chat : undefined)}
      aria-current={view.name === current ? 'page' : undefined}
    >
      <view.icon />
      <span>{view.title}</span>
    </a>
  );
  return (
    <header class="sidebar">
      <div class="brand">
        <img src={logo} alt="" />
        Reliant
      </div>
      <div class="project" title={folder}>
        <FolderGit2 />
        <div>
          <strong>{name ?? 'No project'}</strong>
          <small>{name ? folder : 'Global scope only'}</small>
        </div>
      </div>
      <nav aria-label="Sections">
        {link(CHAT_VIEW)}
        <p class="caption">Settings</p>
        {SETTINGS_VIEWS.filter((view) => !view.under).map(link)}
      </nav>
      <div class="sidebar-end">
        <small>v{version}</small>
        <ThemeButton />
      </div>
    </header>
  );
}
