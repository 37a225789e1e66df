// Ways to write a server's entry that several agents share, put into the words of our `mcp.json`.
import type { Data } from '../workspace/scopes/formats.ts';
import { mapStrings } from './adapter.ts';

/** Those of VS Code and of the editors that are made from it. */
export function withEditorPlaceholders(entry: Data): Data {
  return mapStrings(entry, (text) =>
    text
      .replaceAll('${env:', '${')
      .replaceAll('${workspaceFolder}', '${projectPath}')
      .replaceAll('${userHome}', '${HOME}')
      .replace(/\$\{(?:pathSeparator|\/)\}/g, '/'),
  );
}

/** `${NAME}` for `$NAME`. */
export const withBraces = (entry: Data): Data =>
  mapStrings(entry, (text) => text.replace(/\$([A-Za-z_]\w*)/g, '$${$1}'));

/** For Gemini CLI and Qwen Code, `url` means the older transport. */
export function inGeminisWords(entry: Data): Data {
  const { command, args, env, cwd, headers, url, httpUrl, type, excludeTools: disabledTools } = withBraces(entry);
  const transport = type ?? (httpUrl ? 'http' : url ? 'sse' : undefined);
  return { type: transport, command, args, env, cwd, headers, url: httpUrl ?? url, disabledTools };
}
