// Markup with scripts in it. TypeScript's row reads JavaScript too.
import type { Language } from './language.ts';
import { JAVASCRIPT, TYPESCRIPT } from './javascript.ts';

const unclaimed = { style: undefined, interpreters: undefined, telltale: undefined };

export const VUE: Language = {
  ...TYPESCRIPT,
  ...unclaimed,
  name: 'Vue',
  extensions: 'vue',
  isComponent: true,
  opening: /<template[ >]|<script setup/,
  page: { hole: '{{', codeAttributes: /^(?:[@:#]|v-)/, components: true },
  // `vFocus` is the directive `v-focus`.
  entries: { ...TYPESCRIPT.entries, keptMark: /\b(?:const|function) v[A-Z]/ },
};

export const SVELTE: Language = {
  ...TYPESCRIPT,
  ...unclaimed,
  name: 'Svelte',
  extensions: 'svelte',
  isComponent: true,
  opening: /<script[ >]/,
  page: { hole: '{', components: true, directives: /^(?:use|transition|in|out|animate):(?=[a-z_$])/ },
  // The key in `{#each rows as row (row.id)}`.
  phrases: [['mention', 'as/, NAME <spaced> () <end>']],
};

export const HTML: Language = {
  ...JAVASCRIPT,
  ...unclaimed,
  name: 'HTML',
  extensions: 'html htm xhtml',
  opening: /<!doctype html|<html|<head|<link /i,
  markup: false,
  page: { codeAttributes: /^on[a-z]+=/ },
};
