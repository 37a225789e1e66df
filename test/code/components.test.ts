// A file of Vue, Svelte or Astro is a component that goes by the file's name.
import { expect, test } from 'vitest';
import { trusted } from '../support/code-server.ts';

const FILES = {
  'package.json': '{ "dependencies": { "kit": "1" } }',
  'parts/UserCard.vue': '<template><p /></template>\n',
  'admin/user-card.vue': '<template><p /></template>\n',
  'App.vue': `<template>
<UserCard />
<user-card />
<Other />
</template>
<script setup>
import UserCard from './parts/UserCard.vue';
import Other from './parts/UserCard.vue';
</script>
`,
  'Registered.vue': '<template>\n<UserCard />\n</template>\n',
  'Library.vue': "<script setup>import { UserCard } from 'kit';</script>\n<template><UserCard /></template>\n",
  'router.ts':
    "load(() => import('./parts/UserCard.vue'));\nload(() => import('./admin/user-card.vue'));\nload(() => import('./admin/user-card.vue'));\n",
  'hero/index.astro': '<h1 />\n',
  'page.astro': "---\nimport Top from './hero/index.astro';\n---\n<Top />\n",
  'Badge.svelte': '<b />\n',
  'Page.svelte': "<script>import Badge from './Badge.svelte';</script>\n<Badge />\n",
};

test('its uses are its imports, its tags under any name, and the paths that load it', () => {
  const box = trusted(FILES);
  const sitesOf = (...args) =>
    JSON.parse(box.reliary(['refs', ...args, '--json']).stdout).uses.sites.map(
      ({ path, line, sure }) => `${sure ? '' : '? '}${path}:${line}`,
    );
  const own = ['App.vue:2', 'App.vue:3', 'App.vue:4', 'App.vue:7', 'App.vue:8', '? Registered.vue:2', 'router.ts:1'];
  expect(sitesOf('UserCard', '--anchor-file', 'parts/UserCard.vue')).toEqual(own);
  expect(sitesOf('UserCard', '--anchor-file', 'App.vue', '--anchor-line', '2')).toEqual(own);
  expect(sitesOf('UserCard', '--anchor-file', 'admin/user-card.vue')).toEqual([
    '? Registered.vue:2',
    'router.ts:2',
    'router.ts:3',
  ]);
  expect(sitesOf('Hero')).toEqual(['page.astro:2', 'page.astro:4']);
  expect(box.reliary(['def', 'Badge']).stdout).toContain('Badge.svelte\n  1 component Badge');
  expect(box.reliary(['risk', 'Badge.svelte']).stdout).toContain('used in 1 other file');
  expect(box.reliary(['impact', 'Badge']).stdout).toContain('1 direct use in 1 file\nPage.svelte\n  2');
});

test('it is not renamed, since its name is that of its file', () => {
  const box = trusted(FILES);
  expect(box.reliary(['fix', 'rename Badge to Label']).status).not.toBe(0);
  expect(box.read('Page.svelte')).toBe(FILES['Page.svelte']);
});
