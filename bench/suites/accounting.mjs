// Each whole-word occurrence of 200 seeded names in each application, against what `refs` says of it: see
// `languages/accounting.ts`. `RELY_BENCH_DETAIL=1` prints what is unaccounted for.
import fs from 'node:fs';
import path from 'node:path';
import { isChosen } from '../code/setup.mjs';
import { applicationAt, APPLICATIONS, detail, drawn } from '../graph/setup.mjs';
import { filesUnder } from '../languages/corpora.mjs';
import { bundled } from '../languages/scanner.mjs';

const NAMES = 200;

/** Rails, Laravel, Django, Angular, ASP.NET, Spring, Astro with MDX, Handlebars and EJS. */
const WITH_TEMPLATES = {
  lobsters: { github: 'lobsters/lobsters', commit: '57268d762e1c2c95b7a8e64ee8deb259cddd8cc0' },
  bookstack: { github: 'BookStackApp/BookStack', commit: '6f1c54d018f7d55301eb4c31055b04769f5924d7' },
  healthchecks: { github: 'healthchecks/healthchecks', commit: '29b5ec251059034b79e0120e2ff0c3e35d7bd9f8' },
  realworld: {
    github: 'gothinkster/angular-realworld-example-app',
    commit: '987b6346f2476bbc4be0845917df1699ddf014b4',
  },
  eshop: { github: 'dotnet-architecture/eShopOnWeb', commit: '2414014bfa0f4d2021b5bc9061429a98d232f440' },
  petclinic: { github: 'spring-projects/spring-petclinic', commit: 'edf4db28affcc4741c79850a3d95bc3f177b5ff9' },
  bookwyrm: { github: 'bookwyrm-social/bookwyrm', commit: 'db40a61c9eaa6872607ca499b91893914dc1c8cf' },
  starlight: { github: 'withastro/starlight', commit: '3999be7cc18b41095d61e3b63d68ff3e6c6c050b' },
  kutt: { github: 'thedevs-network/kutt', commit: 'fc832d7e7243d5472714e17abfe84b908901e1a7' },
  codimd: { github: 'hackmdio/codimd', commit: 'b1188a5648a23d970b9ad58612376e6602431f6f' },
};

export default async function accounting(report) {
  const { accountFor, definedNames, snapshotOf } = await bundled('accounting');
  for (const [name, pin] of Object.entries({ ...WITH_TEMPLATES, ...APPLICATIONS }).filter(([each]) => isChosen(each))) {
    const root = applicationAt(name, pin);
    const files = new Map(filesUnder(root).map((file) => [file, fs.readFileSync(path.join(root, file))]));
    const snapshot = snapshotOf(files);
    const counts = { listed: 0, 'another thing': 0, 'spelt alike': 0, prose: 0, 'not read': 0, unaccounted: 0 };
    for (const hit of accountFor(snapshot, files, drawn(definedNames(snapshot), NAMES))) {
      counts[hit.account]++;
      if (hit.account === 'unaccounted') detail(hit.name, `${hit.path}:${hit.line}`, hit.text);
    }
    const all = Object.values(counts).reduce((sum, count) => sum + count);
    const parts = Object.entries(counts).map(([account, count]) => `${count} ${account}`);
    report({
      measure: `${name}: occurrences accounted for`,
      value: 1 - counts.unaccounted / all,
      atLeast: 0.995,
      detail: parts.join(', '),
    });
  }
}
