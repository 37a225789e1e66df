import fs from 'node:fs';
import net from 'node:net';
import { codeOf, isMissing } from '../../base/errors.ts';

/** Connects to the host at `socketFile(env)`. Undefined when none listens there. */
export async function dial(file: string): Promise<net.Socket | undefined> {
  try {
    const socket = net.connect(process.platform === 'win32' ? fs.readFileSync(file, 'utf8') : file);
    // The listener stays, as a later error is always followed by `close`.
    return await new Promise((resolve, reject) => socket.on('connect', () => resolve(socket)).on('error', reject));
  } catch (error) {
    if (isMissing(error) || ['ECONNREFUSED', 'ECONNRESET', 'ENOTSOCK'].includes(codeOf(error)!)) return undefined;
    throw error;
  }
}
