const NO_GATE = "no tool of the agent's is ever blocked, and its own rules decide what runs";
const NO_REWRITING = "the agent's conversation, reads and edits are never changed";
const NO_SERVICE = 'reliary talks to no service of its own, and no file of its settings can name an address';

/** Settings and variables that other releases of reliary know, with why they mean nothing here. */
export const IDLE_SETTINGS: Record<string, string> = {
  mode: NO_GATE,
  'features.convWindow': NO_REWRITING,
  'features.readEnrichment': NO_REWRITING,
  'features.healEdit': NO_REWRITING,
  'features.editMerge': NO_REWRITING,
  'features.priorInjection': NO_REWRITING,
  apiMode: NO_SERVICE,
  privacyMode: NO_SERVICE,
  apiBaseUrl: NO_SERVICE,
  serverUrl: NO_SERVICE,
  RELIARY_MODE: NO_GATE,
  RELIARY_NO_TRUNCATE: 'an answer says how many results are left, and `limit` gets them',
  RELIARY_SIFT_TOOLS: 'answers are already as short as they can be',
  RELIARY_WARRANT_THREADS: 'only building an index uses threads; see `threads`',
  RELIARY_BENCH_INDEX: 'choose the project with --path or RELIARY_ROOT',
};
