import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { withFileLock } from '../../base/lock.ts';
import { dial } from '../wire/dial.ts';

export interface Listener {
  /** False once the socket has been deleted or replaced, so that no client can find this host. */
  isReachable(): boolean;
  close(): void;
}

function identityOf(file: string): string | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeMs}`;
}

/** Becomes the user's one host. Undefined when another already is. */
export function claimSocket(file: string, onClient: (socket: net.Socket) => void): Promise<Listener | undefined> {
  return withFileLock(file, async () => {
    const rival = await dial(file);
    if (rival) return void rival.destroy();
    fs.rmSync(file, { force: true });
    const address = process.platform === 'win32' ? `\\\\.\\pipe\\reliant-${randomUUID()}` : file;
    const server = net.createServer(onClient).listen(address);
    await once(server, 'listening');
    if (address === file) fs.chmodSync(file, 0o600);
    else fs.writeFileSync(file, address);
    const identity = identityOf(file);
    const isReachable = () => identityOf(file) === identity;
    return {
      isReachable,
      close() {
        // Closing deletes the socket, which must not happen to a successor's.
        if (!isReachable()) return;
        if (address !== file) fs.rmSync(file);
        server.close();
      },
    };
  });
}
