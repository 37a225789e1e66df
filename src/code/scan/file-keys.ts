// The keys by which a file is found as a whole: as a module that others import, or as a manifest.
import type { Language } from '../languages/language.ts';
import { ALIASES_KEY, fileKey, moduleKey, packageKey } from './keys.ts';

/** What the project model has to find among all manifests, so that it need not read each. */
function manifestKeys(fileName: string, source: Uint8Array): number[] {
  if (!fileName.endsWith('.json')) return [];
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  if (fileName !== 'package.json')
    return bytes.includes('"compilerOptions"') && bytes.includes('"paths"') ? [ALIASES_KEY] : [];
  return [...bytes.toString().matchAll(/"name"\s*:\s*"([^"]*)"/g)].map(([, name]) => packageKey(name));
}

export function fileKeys(
  path: string,
  language: Language,
  source: Uint8Array,
  packageName: string | undefined,
): number[] {
  const parts = path.split('/');
  const fileName = parts.at(-1)!;
  // The last part of any path by which it is imported: its name without endings, its folder's, or its package's.
  const importedAs = [
    fileName.replace(/(?<=.)\..*$/, ''),
    parts.at(-2) ?? '',
    ...(packageName?.split('/').slice(-1) ?? []),
  ];
  return [
    ...new Set([
      ...(language.prose ? [] : importedAs.map(moduleKey)),
      fileKey(fileName.endsWith('proj') ? fileName.replace(/^.*\./, '*.') : fileName),
      ...manifestKeys(fileName, source),
    ]),
  ];
}
