// `npm run test:windows`: gets Wine and Windows' Node, and runs the tests in a network that has only loopback.
import { spawnSync } from 'node:child_process';
import { setUp } from './wine.mjs';

setUp();
const tests = ['npx', 'vitest', 'run', '--config', 'test/windows/vitest.config.mjs', ...process.argv.slice(2)];
const offline = ['--net', '--map-root-user', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
process.exitCode = spawnSync('unshare', [...offline, ...tests], { stdio: 'inherit' }).status ?? 1;
