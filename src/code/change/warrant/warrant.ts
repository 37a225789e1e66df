// Whether a change is finished, as a certificate that is the same for the same two versions on any machine.
import { createHash } from 'node:crypto';
import { loadSettings } from '../../../workspace/settings.ts';
import type { SkippedFile, Snapshot } from '../../snapshot.ts';
import { hasSecretName } from '../../store/content.ts';
import { byPath, type FileRecord } from '../../store/record.ts';
import { unreadChanges } from '../diff/diff.ts';
import { languageOf } from '../../languages/choose.ts';
import type { Language } from '../../languages/language.ts';
import { projectFor } from '../../project/project.ts';
import { isNamedAsCode } from '../../query/code-names.ts';
import { mayHoldCode, unreadHolders } from '../../query/unread.ts';
import type { ChangedFile, Comparison, WorkingTree } from '../versions/compare.ts';
import { cached } from './cache.ts';
import { type Contract, DEFAULT_CONTRACT, matchesAny } from './contract.ts';
import { sha256, type Verdict } from './finding.ts';
import { judgeChange, type JudgedCondition, scopeOf, type Unclaimed } from './judge.ts';

export interface WarrantRequest {
  contract?: Contract;
  strictUnseen?: boolean;
  noCache?: boolean;
  /** The contract and the certificate, where they lie in the tree. They are no part of the change. */
  ownFiles?: string[];
}

export interface Unseen extends SkippedFile {
  /** Why the warrant cannot be closed without it. */
  blocks?: string;
}

export interface Certificate {
  warrant: 1;
  verdict: Verdict;
  base: { digest: string; files: number };
  head: { digest: string; files: number };
  /** Of the changed files' paths and bytes on both sides. Secret files give only their paths. */
  change_sha256: string;
  /** Null with no contract. */
  contract_sha256: string | null;
  conditions: JudgedCondition[];
  delta: {
    unclaimed_added: Unclaimed[];
    unclaimed_removed: Unclaimed[];
    files_added: string[];
    files_removed: string[];
    files_changed: string[];
  };
  unseen: Unseen[];
  waived_unseen: SkippedFile[];
  /** Of all the rest, as `sortedJson` gives it with no indent. */
  certificate_sha256: string;
}

export function sortedJson(value: unknown, indent?: number): string {
  const sortKeys = (_: string, item: unknown) =>
    typeof item !== 'object' || item === null || Array.isArray(item)
      ? item
      : Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, sortKeys, indent);
}

/** Each file's hash stands for its path and its text. */
function summaryOf(snapshot: Snapshot, ownFiles: string[]): Certificate['base'] {
  const files = [...snapshot.files()].filter(({ path }) => !ownFiles.includes(path)) as FileRecord[];
  const hashes = new DataView(new ArrayBuffer(files.length * 4));
  files.forEach(({ hash }, index) => hashes.setUint32(index * 4, hash));
  return { digest: createHash('sha256').update(hashes).digest('hex'), files: files.length };
}

function unseenIn(comparison: Comparison, names: string[], isStrict: boolean): Unseen[] {
  const { before, after, files } = comparison;
  const all = [...new Set(files.map(({ path }) => languageOf(path, new Uint8Array())))];
  // A template that changed along with a definition does not open that to the scripts of pages.
  const definesAny = ({ path }: ChangedFile) =>
    projectFor(before)
      .code.factsAt(path)
      ?.definitions()
      .some(({ name }) => names.includes(name));
  const isMeant = (language: Language): boolean =>
    !(language.page || language.template || language.prose) ||
    files.some((file) => languageOf(file.path, new Uint8Array()) === language && definesAny(file));
  const languages = all.filter(isMeant);
  const holders = new Map(unreadHolders(after, names, languages).map((holder) => [holder.path, holder]));
  const changed = new Set(unreadChanges(comparison));
  const skipped = after.skipped().filter(({ reason }) => reason !== 'link' && reason !== 'nested worktree');
  function blockOf(file: SkippedFile): string | undefined {
    if (changed.has(file) && mayHoldCode(file) && file.reason !== 'minified' && isNamedAsCode(file.path))
      return 'it is code, and it changed';
    const holder = holders.get(file.path);
    if (holder) return `it ${holder.isSearched ? 'holds' : 'may hold'} the name ${holder.names[0]}`;
    return isStrict ? 'strict mode needs every file' : undefined;
  }
  const unseen = new Map([...holders.values(), ...skipped, ...changed].map((file) => [file.path, file]));
  return [...unseen.values()]
    .sort(byPath)
    .map((file) => ({ path: file.path, reason: file.reason, blocks: blockOf(file) }));
}

export function warrantOf({ root, env }: WorkingTree, whole: Comparison, request: WarrantRequest): Certificate {
  const { contract = DEFAULT_CONTRACT, ownFiles = [] } = request;
  const files = whole.files.filter(({ path }) => !ownFiles.includes(path));
  const comparison = { ...whole, files };
  const [base, head] = [summaryOf(comparison.before, ownFiles), summaryOf(comparison.after, ownFiles)];
  const judge = () => judgeChange(comparison, contract);
  // Two files can have one checksum, so only git's ids are trusted to say that nothing has changed.
  const usesCache = !request.noCache && whole.trees?.some(Boolean) && loadSettings(root, env).warrantCache;
  const { conditions, added, removed, names } = usesCache
    ? cached(root, env, sortedJson([whole.trees, base, head, files, contract]), judge)
    : judge();

  const isWaived = ({ path }: SkippedFile) => matchesAny(contract.allow_unseen ?? [], path);
  const isInScope = scopeOf(contract);
  const skipped = unseenIn(comparison, names, Boolean(request.strictUnseen || contract.strict_unseen)).filter(
    ({ path }) => isInScope(path),
  );
  const unseen = skipped.filter((file) => !isWaived(file));
  const verdicts = conditions.map(({ verdict }) => verdict);
  if (request.contract && removed.length > 0) verdicts.push('open');
  if (unseen.some(({ blocks }) => blocks)) verdicts.push('indeterminate');

  const pathsThatAre = (status: string) => files.filter((file) => file.status === status).map(({ path }) => path);
  const certificate: Omit<Certificate, 'certificate_sha256'> = {
    warrant: 1,
    verdict: verdicts.includes('open') ? 'open' : verdicts.includes('indeterminate') ? 'indeterminate' : 'closed',
    base,
    head,
    change_sha256: sha256(sortedJson(files.map((file) => (hasSecretName(file.path) ? file.path : file)))),
    contract_sha256: request.contract ? sha256(sortedJson(contract)) : null,
    conditions,
    delta: {
      unclaimed_added: added,
      unclaimed_removed: removed,
      files_added: pathsThatAre('added'),
      files_removed: pathsThatAre('removed'),
      files_changed: pathsThatAre('changed'),
    },
    unseen,
    waived_unseen: skipped.filter(isWaived).map(({ path, reason }) => ({ path, reason })),
  };
  return { ...certificate, certificate_sha256: sha256(sortedJson(certificate)) };
}
