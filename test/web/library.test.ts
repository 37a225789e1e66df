import { expect, test } from 'vitest';
import { choose, expectAccessible, fill, gone, MARKUP, openPage, press, sees, skill } from './support.ts';

test('skills are browsed by scope, with what shadows what, and their text stays text', async () => {
  const body = `# Steps\n${MARKUP}\n\n![chart](/chart.png) [run](javascript:alert(1)) [docs](https://docs.invalid/) **a &amp; b**\n\n- [x] one\n  two`;
  const { page, detail, rows } = await openPage({
    view: 'Skills',
    home: { '.claude/skills/deploy/SKILL.md': skill('deploy', 'Mine.') },
    project: {
      '.reliant/skills/deploy/SKILL.md': skill('deploy', 'Ships it.', body),
      '.reliant/skills/deploy/references/hosts.md': '',
      '.reliant/skills/broken/SKILL.md': 'No frontmatter.',
    },
  });
  await sees(page.getByRole('alert'), /broken.SKILL\.md/);
  await sees(detail, /It shadows ~.\.claude[^]*references\/hosts\.md/);
  await sees(detail, MARKUP);
  await sees(detail.locator('strong'), 'a & b');
  expect([await detail.getByRole('checkbox').isChecked(), await detail.getByRole('listitem').innerText()]).toEqual([
    true,
    'one\ntwo',
  ]);
  expect(await detail.locator('img, script').count()).toBe(0);
  expect(await detail.locator('.markdown a').allInnerTexts()).toEqual(['docs']);
  await expectAccessible(page);

  await choose(page, 'Global');
  await sees(rows, /deploy\s+Global\s+Shadowed/);
  await rows.click();
  await sees(detail, /shadowed by \.reliant[^]*not edited here/);
  await choose(page, 'All');
  await fill(page, 'Filter skills', 'SHIPS');
  await sees(rows, 'Shadows 1');
});

test('a skill is created and edited, and only a valid one is saved', async () => {
  const { page, box, dialog, detail } = await openPage({ view: 'Skills' });
  await press(page, 'New skill');
  await fill(dialog, 'Name', 'Bad Name');
  await fill(dialog, 'Description', 'Writes notes: short ones.');
  await press(dialog, 'Create');
  await sees(dialog.getByRole('alert'), 'Bad Name');
  await fill(dialog, 'Name', 'notes');
  await choose(dialog, 'Project Local');
  await press(dialog, 'Create');

  const editor = detail.getByRole('textbox');
  await editor.fill('No frontmatter.');
  await press(detail, 'Save');
  await sees(detail.getByRole('alert'), /frontmatter/);
  expect(box.read('.reliant.local/skills/notes/SKILL.md')).toContain('## Steps');
  await editor.fill(skill('notes', 'Writes notes.', 'Keep them short.'));
  await page.keyboard.press('Control+s');
  await gone(detail.getByText('Unsaved changes'));
  expect((await box.run(['skill', 'load', 'notes'])).stdout).toContain('Keep them short.');

  await editor.fill(skill('notes', 'x'.repeat(1499)));
  await press(detail, 'Save');
  await sees(detail.getByRole('alert'), 'has 1499 characters');

  await editor.fill(skill('notes', 'Unsaved.'));
  box.write({ '.reliant.local/skills/notes/SKILL.md': 'Broken by hand.' });
  await press(detail, 'Save');
  await sees(detail, /has a fault now[^]*changed on disk/);
  await page.getByRole('link', { name: 'Memory', exact: true }).click();
  await page.getByText('Nothing is remembered').waitFor();
  await page.goBack();
  expect(await editor.inputValue()).toContain('Unsaved.');
  expect(box.read('.reliant.local/skills/notes/SKILL.md')).toBe('Broken by hand.');
});

test('memory keeps its encoding, unsaved text, and a change made on disk meanwhile', async () => {
  const project = { 'reliant.md': '\uFEFF- one\r\n' };
  const { page, box } = await openPage({ view: 'Memory', project, home: { '.reliant/reliant.md': 'Be brief.' } });
  await sees(page.getByRole('main'), /Global[^]*Be brief\.[^]*Project[^]*one/);
  const editor = page.getByRole('textbox');
  const openScope = (name) => page.getByRole('radio', { name, exact: true }).click();
  await openScope('Project');
  await editor.fill('- one\n- two\n');
  await page.getByRole('link', { name: 'Skills' }).click();
  await gone(page.getByText('Unsaved changes'));
  await page.goBack();
  await press(page, 'Save');
  await gone(page.getByText('Unsaved changes'));
  expect(box.read('reliant.md')).toBe('\uFEFF- one\r\n- two\r\n');

  await editor.fill('Mine.');
  box.write({ 'reliant.md': 'Theirs.' });
  await press(page, 'Save');
  await sees(page.getByRole('main'), /changed on disk[^]*- Theirs\.\s+\+ Mine\./);
  expect([box.read('reliant.md'), await editor.inputValue()]).toEqual(['Theirs.', 'Mine.']);
  await expectAccessible(page);
  for (const choice of ['Use the file on disk', 'Replace it with my text']) {
    await press(page, choice);
    await press(page, 'Undo');
    await page.getByRole('group', { name: 'Differences' }).waitFor();
    expect([box.read('reliant.md'), await editor.inputValue()]).toEqual(['Theirs.', 'Mine.']);
  }
  await press(page, 'Replace it with my text');
  await gone(page.getByText('Unsaved changes'));
  expect(box.read('reliant.md')).toBe('Mine.');

  await openScope('Project Local');
  await page.getByLabel('Text of reliant.local.md').fill('Private.');
  await press(page, 'Save');
  await gone(page.getByText('Unsaved changes'));
  expect([box.read('reliant.local.md'), box.read('.gitignore')]).toEqual(['Private.', 'reliant.local.md\n']);
});

test('a preset is made from another, shadows it, and is checked when it is saved', async () => {
  const { page, box, dialog, detail, rows } = await openPage({ view: 'Presets' });
  await press(page, 'New preset');
  await fill(dialog, 'Name', 'reviewer');
  await dialog.getByLabel('Start from').selectOption('researcher');
  await press(dialog, 'Create');
  await sees(detail, 'It shadows built-in/reviewer');
  await sees(rows.last(), /reviewer\s+Built in\s+Shadowed/);

  const editor = detail.getByRole('textbox');
  const text = await editor.inputValue();
  expect(text).toContain('cheap');
  await editor.fill(`${text}  temperature: 7\n`);
  await press(detail, 'Save');
  await sees(detail.getByRole('alert'), 'from 0.0 to 1.0');
  await editor.fill(`${text}  temperature: 0 # steady\n`);
  await press(detail, 'Save');
  await gone(detail.getByText('Unsaved changes'));
  await choose(detail, 'Preview');
  await sees(detail, /Temperature\s+0/);
  expect(box.read('.reliant/presets/reviewer.yaml')).toContain('# steady');
  await expectAccessible(page);
});
