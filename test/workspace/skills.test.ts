import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createSkill, readSkillSource, saveSkill } from '../../src/workspace/skills/edit.ts';
import { normalizeSkillPath, parseSkill } from '../../src/workspace/skills/parse.ts';
import { searchSkills, skillMenu } from '../../src/workspace/skills/search.ts';
import { project, skillMd } from './support.ts';

const own = ({ skills }) => skills.filter(({ scope }) => scope !== 'built-in').map(({ name }) => name);

describe('listing', () => {
  test('the nine roots shadow each other in order', () => {
    const roots = ['.reliant.local', '.reliant', '.claude', '.codex', '.agents', '~/.reliant', '~/.claude', '~/.codex'];
    const files = roots.map((root) => `${root}/skills/reliant-config/SKILL.md`);
    const box = project(Object.fromEntries(files.map((file) => [file, skillMd('reliant-config')])));
    const [winner, other] = box.json('skill', 'list').skills;
    expect([winner, ...winner.shadows].map(({ file, scope }) => file ?? scope)).toEqual([
      ...files.map(box.at),
      'built-in',
    ]);
    expect(other.name).toBe('skill-authoring');
    expect(box.ok('skill', 'list')).toMatch(/shadows \.reliant.skills, .*built in/);
  });

  test('each skipped skill is reported with its path and reason, and hides no other', () => {
    const box = project({
      '.reliant/skills/good/SKILL.md': skillMd('good'),
      '.reliant/skills/lower/skill.md': skillMd('lower'),
      '.reliant/skills/Bad_Name/SKILL.md': skillMd('Bad_Name'),
      '.reliant/skills/bare/SKILL.md': '# No frontmatter',
      '.reliant/skills/broken/SKILL.md': '---\nname: broken\ndescription: x\ntags: [a\n---\n',
      '.reliant/skills/empty/notes.txt': '',
      '.reliant/skills/mute/SKILL.md': '---\nname: mute\nDescription: x\n---\n',
      '.reliant/skills/other/SKILL.md': skillMd('different'),
    });
    box.link('.reliant/skills/dead', 'nowhere');
    box.link('.reliant/skills/loop', '.reliant/skills/loop');
    box.link('.claude/skills', '.reliant/skills');
    const list = box.json('skill', 'list');
    expect(own(list)).toEqual(['good', 'lower']);
    expect(list.skills[0].shadows).toEqual([]);
    expect(
      list.problems.map(
        ({ file, message }) => `${path.relative(box.at('.reliant/skills'), file).split(path.sep)[0]}: ${message}`,
      ),
    ).toEqual(
      [
        /^Bad_Name: .*lowercase/,
        /^bare: .*frontmatter/,
        /^broken: .*line \d/,
        /^dead: .*not exist/,
        /^empty: .*no SKILL/,
        /^loop: .*ELOOP/,
        /^mute: .*"Description"/,
        /^other: .*folder/,
      ].map((each) => expect.stringMatching(each)),
    );
    expect(box.reliant(['skill', 'check'])).toMatchObject({ status: 1, stdout: expect.stringContaining('8 faults') });
    expect(box.reliant(['skill', 'check', 'good']).status).toBe(0);
    expect(box.reliant(['skill', 'check', '.reliant/skills/other']).status).toBe(1);
    expect(box.reliant(['skill', 'load', 'other']).stderr).toContain('must equal');
  });

  test('a large root is cached, and the list is still never stale', async () => {
    const fileOf = (name) => `.reliant/skills/${name}/SKILL.md`;
    const names = Array.from({ length: 40 }, (_, index) => `s${index}`);
    const box = project(
      Object.fromEntries(names.map((name) => [fileOf(name), skillMd(name, name === 's1' ? 'a: b' : 'old')])),
    );
    const backdate = () => fs.utimesSync(box.at(fileOf('s0')), 1000, 1000);
    backdate();
    await setTimeout(2100);
    const list = () =>
      JSON.parse(box.reliant(['skill', 'list', '--json'], { env: { XDG_CACHE_HOME: box.at('~/cache') } }).stdout);
    const fresh = list();
    expect(fs.readdirSync(box.at('~/cache/reliant/skills'))).toHaveLength(1);
    expect(list()).toEqual({ ...fresh, problems: [expect.objectContaining({ warning: true })] });
    box.write({ [fileOf('s0')]: skillMd('s0', 'new') });
    backdate();
    expect(list().skills[0].description).toBe('new');
  });

  test.each([
    ['--- \nname: s\ndescription: plain\n---\t\nbody', 'plain', 0],
    ['\n---\nname: s\ndescription: >-\n  two\n  lines\n---\nbody', 'two lines', 0],
    ['---\nname: s\ndescription: "quoted: yes" # note\n---\nbody', 'quoted: yes', 0],
    ['---\ndescription: Use when: asked\n  twice\nname: s\n---\nbody', 'Use when: asked twice', 1],
    ['---\nname: s\ndescription: Post to #ops\n---\nbody', 'Post to #ops', 1],
    ['---\nname: s\ndescription: [Beta] "does" it\n---\nbody', '[Beta] "does" it', 1],
    ['---\nname: s\ndescription: Use when:\n  asked\nargument-hint: [a] [b]\n---\nbody', 'Use when: asked', 1],
  ])('reads the frontmatter %j', (text, description, warnings) => {
    expect(parseSkill('s', text)).toMatchObject({ description, body: 'body', warnings: { length: warnings } });
  });
});

describe('loading', () => {
  test('gives the instructions, and supporting files only on demand and only from within', () => {
    const box = project({
      '.reliant/skills/s/SKILL.md': `\uFEFF${skillMd('s').replaceAll('\n', '\r\n')}`,
      '.reliant/skills/s/references/a b.md': 'deep',
      '.env': 'private',
    });
    box.link('.reliant/skills/s/leak.md', '.env');
    expect(box.json('skill', 'load', 's')).toMatchObject({
      body: 'Do s.',
      supportingFiles: ['leak.md', 'references/a b.md'],
    });
    expect(box.ok('skill', 'load', 's', 'references/a b.md')).toBe('deep\n');
    for (const file of ['leak.md', '../../../.env', box.at('.env')]) {
      expect(box.reliant(['skill', 'load', 's', file])).toMatchObject({ status: 1, stdout: '' });
    }
    expect(box.reliant(['skill', 'load', 'authoring']).stderr).toContain('Nearest: skill-authoring');
  });

  test('paths are normalized, and none may climb', () => {
    expect(normalizeSkillPath('./references\\\\a.md')).toBe('references/a.md');
    for (const bad of ['a/../b', '..\\a', '/a', 'C:\\a', '']) expect(() => normalizeSkillPath(bad)).toThrow(/within/);
  });
});

describe('finding', () => {
  const skills = Array.from({ length: 1000 }, (_, index) => ({
    name: `task-${index}`,
    description: `Helps with the task é ${index}`,
  }));

  test('a rare word, in any form, beats common ones', () => {
    const all = [
      ...skills,
      { name: 'ship', description: 'Deploy to staging' },
      { name: 'deploy', description: 'Other' },
    ];
    expect(
      searchSkills(all, 'help with deploying')
        .slice(0, 2)
        .map(({ name }) => name),
    ).toEqual(['deploy', 'ship']);
    expect(searchSkills(all, 'task-77')[0].name).toBe('task-77');
    expect(searchSkills(all, 'zebra')).toEqual([]);
  });

  test('the menu stays within 4 KB and counts the rest', () => {
    const lines = skillMenu(skills).split('\n');
    expect(Buffer.byteLength(lines.join('\n'))).toBeLessThanOrEqual(4096);
    expect(lines.length - 1 + Number.parseInt(lines.at(-1))).toBe(1000);
  });
});

describe('authoring', () => {
  test('new makes a skill that passes check, and never overwrites or leaves its root', () => {
    const box = project();
    box.ok('skill', 'new', 'deploy', '--description', 'Ship: "now" #1', '--scope', 'local');
    expect(box.json('skill', 'search', 'ship').skills[0]).toMatchObject({
      description: 'Ship: "now" #1',
      scope: 'local',
    });
    expect(box.ok('skill', 'check')).toBe('Checked 1 skill: 0 faults, 0 warnings\n');
    const before = box.snapshot();
    for (const name of ['deploy', '../out', 'Upper']) {
      expect(box.reliant(['skill', 'new', name, '--description', 'x', '--scope', 'local']).status).toBe(1);
    }
    expect(box.snapshot()).toEqual(before);
  });

  test('any description comes back as it was given', async () => {
    const box = project();
    const descriptions = fc
      .sample(fc.string({ minLength: 1 }), { seed: 3, numRuns: 25 })
      .concat('true', 'null', '1.10', '- a', '---');
    for (const [index, text] of descriptions.filter((each) => each.trim()).entries()) {
      const source = await createSkill(box.workspace(), 'global', `s${index}`, text);
      expect(parseSkill(`s${index}`, source.text)).toMatchObject({
        description: text.replace(/\s+/g, ' ').trim(),
        warnings: [],
      });
    }
  });

  test('an editor saves only a valid skill, over the text that it read', async () => {
    const box = project({ '.reliant/skills/s/SKILL.md': skillMd('s') });
    const { revision } = readSkillSource(box.workspace(), 'project', 's');
    const save = (text) => saveSkill(box.workspace(), 'project', 's', text, revision);
    await expect(save('no frontmatter')).rejects.toThrow(/frontmatter/);
    await save(skillMd('s', 'new'));
    await expect(save(skillMd('s', 'newer'))).rejects.toThrow(/changed on disk/);
    expect(box.read('.reliant/skills/s/SKILL.md')).toBe(skillMd('s', 'new'));
  });
});
