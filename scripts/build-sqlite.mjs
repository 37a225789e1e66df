// SQLite's prebuilt libraries go into dist/, without its C sources and install script. So the package has no
// dependencies, and installing it runs no code.
import fs from 'node:fs';
import path from 'node:path';

export function copySqlite(root) {
  const prebuilds = path.join(root, 'node_modules', '@photostructure', 'sqlite', 'prebuilds');
  for (const platform of fs.readdirSync(prebuilds)) {
    for (const name of fs.readdirSync(path.join(prebuilds, platform))) {
      const libc = name.split('.').at(-2);
      fs.copyFileSync(path.join(prebuilds, platform, name), path.join(root, 'dist', `sqlite-${platform}-${libc}.node`));
    }
  }
}
