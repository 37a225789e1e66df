import { UserError } from '../../base/errors.ts';
import type { Invocation, Program } from '../command.ts';
import { print } from '../output.ts';
import { allPlaces, flagsOf, optionsAt, type Place, takesValue, visible } from './outline.ts';

type Offer = [word: string, summary: string];

/**
 * Every script works alike. It follows the words so far down to a place such as `/mcp/add`, and looks up
 * `PLACE FLAG` after a flag that takes a value, `PLACE -` for a word that starts with a dash, and else `PLACE`.
 * With no offers it completes file names.
 */
interface Table {
  name: string;
  places: string[];
  /** Places whose arguments are another program's command line. */
  runners: string[];
  offers: [key: string, offers: Offer[]][];
}

const keyOf = ({ words }: Place) => words.map((word) => `/${word}`).join('');
const plain = (words: readonly string[] = []) => words.map((word): Offer => [word, '']);

function offersAt(place: Place): Table['offers'] {
  const [key, options] = [keyOf(place), optionsAt(place)];
  const subcommands = visible(place.command.subcommands).map(({ name, summary }): Offer => [name, summary]);
  return [
    [key, [...subcommands, ...plain(place.command.choices)]],
    [`${key} -`, options.flatMap((option) => flagsOf(option).map((flag): Offer => [flag, option.summary]))],
    ...options
      .filter(takesValue)
      .flatMap((option) => flagsOf(option).map((flag): [string, Offer[]] => [`${key} ${flag}`, plain(option.choices)])),
  ];
}

function tableOf(program: Program): Table {
  const places = allPlaces(program);
  return {
    name: program.name,
    places: places.slice(1).map(keyOf),
    runners: places.filter(({ command }) => command.passThrough).map(keyOf),
    offers: places.flatMap(offersAt),
  };
}

/** Keys with the same offers share a line, which keeps a script short. */
function grouped({ offers }: Table): [keys: string[], offers: Offer[]][] {
  const groups = new Map<string, [string[], Offer[]]>();
  for (const [key, list] of offers) {
    const id = JSON.stringify(list);
    groups.set(id, [[...(groups.get(id)?.[0] ?? []), key], list]);
  }
  return [...groups.values()];
}

const posix = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;
const fishy = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
/** PowerShell takes curly quotes for straight ones. */
const powerful = (text: string) => `'${text.replace(/['‘’]/g, "''")}'`;

/** Sets `offers`, or fails for a key that the table lacks. */
function posixLookUp(table: Table, word: (offer: Offer) => string): string {
  const cases = grouped(table).map(
    ([keys, offers]) =>
      `    ${keys.map(posix).join('|')}) offers=(${offers.map((each) => posix(word(each))).join(' ')}) ;;`,
  );
  return `_${table.name}_offers() {\n  case $1 in\n${cases.join('\n')}\n    *) return 1 ;;\n  esac\n}`;
}

const bash = (table: Table, { name, places, runners } = table) => `${posixLookUp(table, ([word]) => word)}

_${name}() {
  local at= word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD-1]} offers=() index
  for ((index = 1; index < COMP_CWORD; index++)); do
    case "$at/\${COMP_WORDS[index]}" in ${places.join('|')}) at=$at/\${COMP_WORDS[index]} ;; esac
  done
  # Bash splits --flag=value into three words.
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=\${COMP_WORDS[COMP_CWORD-2]}; fi
  if [[ " ${runners.join(' ')} " == *" /$before "* && $word != -* ]]; then
    COMPREPLY=($(compgen -c -- "$word"))
    return
  fi
  [[ $before == -?* ]] && _${name}_offers "$at $before" || if [[ $word == -* ]]; then _${name}_offers "$at -"; else _${name}_offers "$at"; fi
  COMPREPLY=($(compgen -W "\${offers[*]}" -- "$word"))
}

complete -o default -F _${name} ${name}`;

const zsh = (table: Table, { name, places, runners } = table) => `#compdef ${name}

${posixLookUp(table, ([word, summary]) => (summary ? `${word}:${summary}` : word))}

_${name}() {
  local at= before=\${words[CURRENT-1]} index
  local -a offers
  for ((index = 2; index < CURRENT; index++)); do
    case "$at/\${words[index]}" in ${places.join('|')}) at=$at/\${words[index]} ;; esac
    if [[ -n $at && " ${runners.join(' ')} " == *" $at "* && \${words[index+1]} != -* ]]; then
      shift $index words
      ((CURRENT -= index))
      _normal
      return
    fi
  done
  if compset -P '--*='; then before=\${IPREFIX%=}; fi
  [[ $before == -?* ]] && _${name}_offers "$at $before" || if [[ $PREFIX == -* ]]; then _${name}_offers "$at -"; else _${name}_offers "$at"; fi
  if (($#offers)); then _describe ${name} offers; else _files; fi
}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _${name} "$@"; else compdef _${name} ${name}; fi`;

function fish(table: Table, { name, places, runners } = table): string {
  const cases = grouped(table).map(([keys, offers]) => {
    const printing =
      offers.length > 0 ? `printf '%s\\t%s\\n' ${offers.flat().map(fishy).join(' ')}` : '__fish_complete_path $word';
    return `        case ${keys.map(fishy).join(' ')}\n            ${printing}\n            return 0`;
  });
  return `function __${name}_offers -a key word
    switch $key
${cases.join('\n')}
    end
    return 1
end

function __${name}_complete
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    set -l at ''
    for each in $words[2..-1]
        contains -- "$at/$each" ${places.join(' ')}; and set at "$at/$each"
    end
    if contains -- "/$words[-1]" ${runners.join(' ')}; and not string match -q -- '-*' $word
        __fish_complete_command
        return
    end
    if set -l parts (string match -r -- '^(--[^=]+)=(.*)' $word)
        printf '%s\\n' "$parts[2]="(__${name}_offers "$at $parts[2]" $parts[3])
        return
    end
    string match -qr -- '^-.' $words[-1]; and __${name}_offers "$at $words[-1]" $word; and return
    string match -q -- '-*' $word; and set at "$at -"
    __${name}_offers "$at" $word
end

complete -c ${name} -f -a '(__${name}_complete)'`;
}

function powershell(table: Table, { name, places } = table): string {
  const rows = grouped(table).map(([keys, offers]) => {
    const pairs = offers.map(([word, summary]) => powerful(`${word} ${summary || word}`));
    return `        @{ Keys = @(${keys.map(powerful).join(', ')}); Offers = @(${pairs.join(', ')}) }`;
  });
  return `Register-ArgumentCompleter -Native -CommandName ${name} -ScriptBlock {
    param($word, $line, $cursor)
    $table = @(
${rows.join('\n')}
    )
    $words = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    $at = ''
    foreach ($each in $words | Select-Object -Skip 1) {
        if (@(${places.map(powerful).join(', ')}) -ccontains "$at/$each") { $at = "$at/$each" }
    }
    $find = { param($key) $table | Where-Object { $_['Keys'] -ccontains $key } }
    $row = if ($words[-1] -like '-?*') { & $find "$at $($words[-1])" }
    if (-not $row) { $row = & $find $(if ($word -like '-*') { "$at -" } else { $at }) }
    foreach ($offer in $row.Offers) {
        $text, $summary = $offer -split ' ', 2
        if ($text.StartsWith($word)) {
            [System.Management.Automation.CompletionResult]::new($text, $text, 'ParameterValue', $summary)
        }
    }
}`;
}

const SCRIPTS: Record<string, (table: Table) => string> = { bash, zsh, fish, powershell, pwsh: powershell };

export const completions = (program: Program) => (call: Invocation) => {
  const shell = call.args[0].toLowerCase();
  if (!Object.hasOwn(SCRIPTS, shell)) {
    throw new UserError(`There are no completions for "${call.args[0]}". Choose from: bash, zsh, fish, powershell.`);
  }
  print(SCRIPTS[shell](tableOf(program)));
};
