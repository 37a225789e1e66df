import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Output } from './api.ts';

export type Project = Output<'GET project'>;
export type Scope = Project['defaultScope'];

export const ProjectContext = createContext<Project | undefined>(undefined);
export const useProject = () => useContext(ProjectContext)!;

export const SCOPE_LABELS = { global: 'Global', project: 'Project', local: 'Project Local', 'built-in': 'Built in' };

export const SCOPE_HINTS: Record<Scope, string> = {
  global: 'You, in every project',
  project: 'Your team; committed',
  local: 'You, here; git-ignored',
};

/** Whom a change in a scope touches. */
export const SCOPE_REACH: Record<Scope, string> = {
  global: 'in every project',
  project: 'for your whole team',
  local: 'for you, in this project',
};
