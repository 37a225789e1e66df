// Preloaded into a command. Kills it at the KILL_AT-th change that it makes on disk, halfway through if that is a write.
// With no KILL_AT, it tells how many changes a whole run makes.
const fs = require('node:fs');

const CHANGES = ['writeFile', 'rename', 'rm', 'rmdir', 'mkdir', 'chmod', 'copyFile', 'unlink'];
let count = 0;

for (const name of CHANGES.flatMap((each) => [each, `${each}Sync`])) {
  const change = fs[name];
  fs[name] = (...args) => {
    if (++count !== Number(process.env.KILL_AT)) return change(...args);
    if (name === 'writeFileSync') change(args[0], args[1].slice(0, args[1].length >> 1), args[2]);
    return process.kill(process.pid, 'SIGKILL');
  };
}

process.on('exit', () => process.stderr.write(`\nchanges: ${count}\n`));
