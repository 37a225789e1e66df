// Completions and man pages in the real programs. Those that are not installed are skipped.
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { hasProgram as has, IS_POSIX, PWSH_ENV } from './support.ts';

/** Each prints, for each line in its arguments, what the shell offers at the line's end, and then `END`. */
const DRIVERS = {
  bash: `source ./script
for line; do
  read -ra COMP_WORDS <<< "$line"
  [[ $line == *' ' ]] && COMP_WORDS+=('')
  COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
  $(complete -p "\${COMP_WORDS[0]}" | awk '{print $(NF-1)}')
  printf '%s\\n' "\${COMPREPLY[@]}" END
done`,
  // Zsh completes only in its line editor, so this types into one.
  zsh: `zmodload zsh/zpty
print -r -- 'autoload compinit; compinit -uD; source ./script; PS1=
compadd() { local -a found; [[ $* == *-[OAD]\\ * ]] || builtin compadd -O found "$@"; print -rl -- "" \${found/#/OFFER }; builtin compadd "$@" }
finish() { print "\\nFINI""SHED"; BUFFER= }; zle -N finish; bindkey "^G" finish; unsetopt autolist' > setup
zpty editor zsh -fi
zpty -w editor 'source ./setup; echo REA""DY'
zpty -r editor screen '*READY*'
for line; do
  zpty -wn editor "$line"$'\\t\\a'
  zpty -r editor screen '*FINISHED*'
  print -r -- $screen | tr -d '\\r' | sed -n 's/^OFFER //p'
  echo END
done
zpty -d editor`,
  // Fish also offers words whose description matches.
  fish: `source ./script
for line in $argv; complete -C "$line" | cut -f1 | grep -e ^(string split ' ' "$line")[-1]; echo END; end`,
  pwsh: `Get-Content ./script -Raw | Invoke-Expression
foreach ($line in $args) { (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText; 'END' }`,
};

const OFFERS = {
  'reliary do': ['doctor'],
  'reliary -q unin': ['uninstall'],
  'reliary hoo': [],
  'reliary init --dr': ['--dry-run'],
  'reliary init --agent c': ['claude', 'cline', 'codex', 'copilot', 'cursor'],
  'reliary status --format ': ['compact', 'default', 'json'],
  'reliary completions ': ['bash', 'fish', 'powershell', 'zsh'],
  'reliant mcp ser': ['serve'],
  'reliant mcp serve --pre': ['--preset'],
  'reliant mcp add --scope ': ['global', 'local', 'project'],
};

describe.each(Object.keys(DRIVERS))('%s', (shell) => {
  test.runIf(has(shell) && (IS_POSIX || shell === 'pwsh'))('completes commands, flags and their values', () => {
    const box = sandbox({ 'driver.ps1': DRIVERS[shell] });
    box.write({ script: [box.reliary, box.reliant].map((run) => run(['completions', shell]).stdout).join('') });
    const env = { TERM: 'dumb', ...PWSH_ENV };
    const { stdout, stderr } = box.run(shell, ['driver.ps1', ...Object.keys(OFFERS)], { env });
    expect(stderr).toBe('');
    const offers = stdout.split(/END\r?\n/).map((list) => [...new Set(list.match(/\S+/g))].sort());
    expect(Object.fromEntries(Object.keys(OFFERS).map((line, index) => [line, offers[index]]))).toEqual(OFFERS);
  });
});

test('an unknown shell gets the list of those that we know', () => {
  expect(sandbox().reliary(['completions', 'csh'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('zsh, fish'),
  });
});

test.runIf(has('groff')).each(['reliary', 'reliant'])(
  "%s's man page sets cleanly and has every command of its help",
  (program) => {
    const box = sandbox();
    const page = box.run('groff', ['-man', '-ww', '-Tutf8', '-P-cbou', '-rLL=300n'], {
      input: box[program](['man']).stdout,
    });
    expect(page).toMatchObject({ status: 0, stderr: '' });
    const commands = box[program](['--help']).stdout.match(/^ {2}(?!help)[a-z][\w-]*/gm);
    expect(commands.length).toBeGreaterThan(10);
    for (const command of commands) expect(page.stdout).toContain(`${program} ${command.trim()}`);
    expect(page.stdout).toContain('--dry-run');
  },
);
