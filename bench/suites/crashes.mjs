// Asks every question about 100 seeded symbols and 100 seeded files of each application: over MCP where there is a
// tool, and else by the command. All of them exist, so any error counts as a crash. `verdicts` runs `fix` and `warrant`.
import { isChosen, reliary } from '../code/setup.mjs';
import { APPLICATIONS, applicationAt, askerIn, detail, drawn } from '../graph/setup.mjs';
import { filesUnder } from '../languages/corpora.mjs';

const COUNT = 100;
const SOURCE = /\.(?:tsx?|py|go|java|rs|cs|cpp|h)$/;
const BY_NAME = ['find_references', 'call_graph', 'describe', 'list_methods', 'goto_def', 'similar', 'impact'];

export default async function crashes(report) {
  for (const name of Object.keys(APPLICATIONS).filter(isChosen)) {
    const root = applicationAt(name);
    const ask = askerIn(root);
    const server = await reliary.serve(root);
    const failures = [];
    let asked = 0;
    let slowest = { ms: 0 };
    async function attempt(question, answer) {
      const started = performance.now();
      asked++;
      await answer().catch((error) => failures.push(`${question}: ${error.message.split('\n')[0]}`));
      if (performance.now() - started > slowest.ms) slowest = { ms: performance.now() - started, question };
    }
    const call = (tool, args) =>
      attempt(`${tool} ${JSON.stringify(args)}`, async () => {
        const { text, isError } = await server.callTool(`reliary_${tool}`, args);
        if (isError) throw new Error(text);
      });
    const command = (...args) => attempt(args.join(' '), async () => ask(...args));

    const files = drawn(
      filesUnder(root).filter((file) => SOURCE.test(file) && !file.includes('/.')),
      COUNT,
    );
    const defined = files.flatMap((file) => ask('outline', file).entries);
    const symbols = drawn(
      defined.filter((each) => /^[\w.]+$/.test(each.name)),
      COUNT,
    );
    for (const [index, { name: symbol, path, line }] of symbols.entries()) {
      const anchored = { name: symbol, anchor_file: path, anchor_line: line };
      for (const tool of BY_NAME) await call(tool, tool === 'similar' ? { name: symbol } : anchored);
      await call('call_graph', { ...anchored, to: symbols.at(index - 1).name });
      await call('test_plan', { symbols: [symbol] });
      await call('search', { query: symbol });
      await call('verify', { text: `\`${symbol}\` is defined in ${path}:${line}.` });
    }
    for (const file of files) {
      await call('describe', { file });
      await call('test_plan', { files: [file] });
      await call('find_dead_code', { path: file, functions_only: false });
      for (const each of ['risk', 'pack']) await command(each, file);
    }
    await server.close();
    for (const failure of failures) detail(failure);
    const note = failures[0] ?? `slowest ${slowest.ms.toFixed(0)} ms: ${slowest.question}`;
    report({ measure: `${name}: crashes in ${asked} questions`, value: failures.length, atMost: 0, detail: note });
  }
}
