// Preloaded into a command: at its BREAK_AT-th file it fails as a full disk does, or with BREAK_BY=kill dies.
const fs = require('node:fs');

const { renameSync } = fs;
let count = 0;
fs.renameSync = (...args) => {
  if (++count !== Number(process.env.BREAK_AT)) return renameSync(...args);
  if (process.env.BREAK_BY === 'kill') process.kill(process.pid, 'SIGKILL');
  throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
};
