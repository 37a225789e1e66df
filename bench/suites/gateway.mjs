// The gateway beside mcp-hub 4.2.1 on loopback, both in front of server-everything, through one bare JSON-RPC client.
// - Latency: `echo` calls go in turns to the server alone, through us and through the hub. What each adds is its
//   median less that of the server alone.
// - Start: from spawning the program to a `tools/list` that holds the server's tools. Our host is not running, and has
//   seen the servers before. The row for 30 servers is set against the hub with one.
// - Memory: resident size after a list, one call and two idle seconds.
// - Storm: 8 clients at a time visit 20 projects for 10,000 calls, while a random server is killed every 150 ms.
//   Processes are counted with `ps`, and the host's memory at the end is set against that after 3,000 calls.
import { setTimeout as pause } from 'node:timers/promises';
import { EVERYTHING, mcpHub, memoryOf, reliant, stdioClient, testServer } from '../gateway/contenders.mjs';
import { storm } from '../gateway/storm.mjs';
import { median } from '../measure.mjs';

const [WARM_UP_CALLS, TIMED_CALLS, STARTS] = [200, 2000, 7];
const ms = (value) => `${value.toPrecision(3)} ms`;

async function latency(report, ours, hub) {
  const clients = await Promise.all([stdioClient(EVERYTHING), ours.connect(), hub.connect()]);
  const times = clients.map(() => []);
  for (let call = 0; call < WARM_UP_CALLS + TIMED_CALLS; call++) {
    for (const [index, client] of clients.entries()) {
      const started = performance.now();
      const { content } = await client.call(index === 0 ? 'echo' : 'all__echo', { message: `${call}` });
      times[index].push(performance.now() - started);
      if (content[0].text !== `Echo: ${call}`) throw new Error(`A wrong answer: ${content[0].text}`);
    }
  }
  await Promise.all(clients.map((client) => client.close()));
  ours.endHost();
  const [alone, ...through] = times.map((each) => median(each.slice(WARM_UP_CALLS)));
  const [we, they] = through.map((time) => time - alone);
  const detail = `${ms(we)} against ${ms(they)}, on top of ${ms(alone)}`;
  report({ measure: 'latency added to an echo call, p50 / mcp-hub', value: we / they, atMost: 0.4, detail });
}

async function timeStart(contender, lastTool) {
  const started = performance.now();
  const client = await contender.connect();
  const tools = await client.tools();
  const elapsed = performance.now() - started;
  await client.close();
  contender.endHost?.();
  if (!tools.includes(lastTool)) throw new Error(`The first list lacks ${lastTool}`);
  return elapsed;
}

async function start(report, ours, hub) {
  const small = (label) => ({
    command: process.execPath,
    args: [testServer('plain.mjs'), JSON.stringify({ label, many: 15 })],
  });
  const crowd = reliant({
    all: EVERYTHING,
    ...Object.fromEntries(Array.from({ length: 29 }, (_, n) => [`s${n}`, small(n)])),
  });
  crowd.run('mcp', 'test');
  crowd.endHost();
  const times = [[], [], []];
  for (let round = 0; round < STARTS; round++) {
    times[0].push(await timeStart(ours, 'all__echo'));
    times[1].push(await timeStart(crowd, 's28__task14'));
    times[2].push(await timeStart(hub, 'all__echo'));
  }
  const [one, thirty, theirs] = times.map(median);
  for (const [servers, time] of [
    ['1 server', one],
    ['30 servers', thirty],
  ]) {
    const detail = `${ms(time)} against ${ms(theirs)}`;
    report({
      measure: `start to the first full list, ${servers} / mcp-hub`,
      value: time / theirs,
      atMost: 0.5,
      detail,
    });
  }
}

async function idleMemory(report, ours, hub) {
  const clients = await Promise.all([ours.connect(), hub.connect()]);
  for (const client of clients) await client.tools().then(() => client.call('all__echo', { message: '' }));
  await pause(2000);
  const [host, bridge, theirs] = [ours.run('status').pid, ...clients.map(({ pid }) => pid)].map(memoryOf);
  await Promise.all(clients.map((client) => client.close()));
  ours.run('stop');
  const detail = `${host.toFixed(0)} against ${theirs.toFixed(0)} MiB; each agent's bridge has ${bridge.toFixed(0)} MiB`;
  report({ measure: "the host's idle memory / mcp-hub", value: host / theirs, atMost: 0.99, detail });
}

export default async function (report) {
  const [ours, hub] = [reliant({ all: EVERYTHING }), mcpHub({ all: EVERYTHING })];
  for (const measure of [latency, start, idleMemory]) await measure(report, ours, hub);

  const { calls, wrong, hangs, failed, kills, mostProcesses, cap, memory } = await storm();
  const detail = `${calls} calls, ${kills} kills, ${failed} calls told of a crash`;
  report({ measure: "storm: answers from another project's server", value: wrong, atMost: 0, detail });
  report({ measure: 'storm: calls that hang', value: hangs, atMost: 0 });
  report({ measure: 'storm: most dir-scoped processes at once', value: mostProcesses, atMost: cap });
  const sizes = `${memory.map(Math.round).join(' ')} MiB`;
  report({
    measure: "storm: growth of the host's memory",
    value: memory.at(-1) / memory[2],
    atMost: 1.15,
    detail: sizes,
  });
}
