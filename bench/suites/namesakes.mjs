// Callers of `Owner.name`, against what each language's compiler binds. Recall and precision count sure sites only;
// "listed" also counts those marked `?`. For the times, two servers take turns: one is asked each `Owner.name` for the
// first time, the other the same names bare. Each has warmed up on other methods, asked in its own way.
import { copyOf, isChosen, reliary, SCORED, truthOf } from '../code/setup.mjs';
import { median } from '../measure.mjs';

const WARM_UP_NAMES = 100;
const bare = (name) => name.split('.').at(-1);

function sitesIn(answer) {
  const sites = { sure: new Set(), uncertain: new Set() };
  let file;
  for (const row of answer.split('\n')) {
    const [, mark, lines] = /^ {2}(\? )?([\d,]+)/.exec(row) ?? [];
    if (!row.startsWith(' ')) file = row;
    for (const line of lines?.split(',') ?? []) sites[mark ? 'uncertain' : 'sure'].add(`${file}:${line}`);
  }
  return sites;
}

async function scoreCorpus(report, corpus) {
  const { bound, definitions } = truthOf(corpus);
  const root = copyOf(corpus);
  reliary.index(root);
  const [narrowed, plain] = [await reliary.serve(root), await reliary.serve(root)];
  const asked = new Set(bound.map(({ name }) => bare(name)));
  const others = definitions.filter(({ owner, name }) => owner && !asked.has(name));
  for (const { owner, name } of others.slice(0, WARM_UP_NAMES)) {
    await narrowed.callers(`${owner}.${name}`);
    await plain.callers(name);
  }
  const counts = { required: 0, sure: 0, listed: 0, wrong: 0 };
  const times = { narrowed: [], plain: [] };
  for (const { name, required, allowed } of bound) {
    const answer = await narrowed.callers(name);
    times.narrowed.push(answer.ms);
    times.plain.push((await plain.callers(bare(name))).ms);
    const { sure, uncertain } = sitesIn(answer.text);
    counts.required += required.length;
    counts.sure += required.filter((site) => sure.has(site)).length;
    counts.listed += required.filter((site) => sure.has(site) || uncertain.has(site)).length;
    counts.wrong += [...sure].filter((site) => !required.includes(site) && !allowed.includes(site)).length;
  }
  await Promise.all([narrowed.close(), plain.close()]);

  const { required, sure, listed, wrong } = counts;
  report({ measure: `${corpus}: bound recall`, value: sure / required, atLeast: 0.9, detail: `${required} sites` });
  report({ measure: `${corpus}: bound precision`, value: sure / (sure + wrong), atLeast: 0.95 });
  report({ measure: `${corpus}: bound calls listed, sure or not`, value: listed / required, atLeast: 0.995 });
  const [slow, fast] = [median(times.narrowed), median(times.plain)];
  const detail = `${slow.toFixed(2)} ms, bare ${fast.toFixed(2)} ms`;
  report({ measure: `${corpus}: Owner.name p50, over a bare name's`, value: slow / fast, atMost: 3, detail });
}

export default async function namesakes(report) {
  for (const corpus of SCORED.filter(isChosen)) if (truthOf(corpus).bound?.length) await scoreCorpus(report, corpus);
}
