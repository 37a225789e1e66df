import { type CommandGroup, JSON_OPTION, PATH_OPTION } from '../command.ts';

export const revisionCommands: CommandGroup = {
  title: 'Making and checking a change',
  commands: [
    {
      name: 'diff',
      args: '[base] [head]',
      summary: 'symbols and calls that differ between two revisions or folders',
      options: [
        { flags: '-n, --limit <count>', summary: 'rows to show (default: 200)', type: 'integer' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./diff.ts')).diffCommand,
    },
    {
      name: 'warrant',
      summary: 'is a change finished? (exit 0 closed, 1 open, 3 indeterminate)',
      errorExitCode: 2,
      options: [
        { flags: '--contract <file>', summary: 'what the change promises (default: no dangling name, no stale call)' },
        { flags: '--base <version>', summary: 'the revision or folder before the change (default: HEAD)' },
        { flags: '--head <version>', summary: 'the revision or folder after it (default: the working tree)' },
        { flags: '--cert <file>', summary: 'write the certificate there, not to stdout' },
        { flags: '--strict-unseen', summary: 'any file that cannot be read makes it indeterminate' },
        { flags: '--no-cache', summary: 'neither read nor write .reliary/warrant/' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./warrant.ts')).warrantCommand,
    },
    {
      name: 'fix',
      args: '[task...]',
      summary: 'rename, remove dead code, add an import or a doc comment; else ask a model',
      options: [
        { flags: '--dry-run', summary: 'print a patch and change nothing' },
        { flags: '--verify <command>', summary: 'take the edits back if this shell command fails' },
        { flags: '--take <sites>', summary: 'the uncertain sites to rename: FILE:LINE,..., all or none' },
        { flags: '--allow-unseen <paths>', summary: 'go on though these unread files hold the name' },
        { flags: '--recover', summary: 'take back the edits of a fix that was killed' },
        { flags: '--max-iters <count>', summary: "the model's steps (default: 12)", type: 'integer' },
        PATH_OPTION,
        JSON_OPTION,
      ],
      load: async () => (await import('./fix.ts')).fixCommand,
    },
  ],
};
