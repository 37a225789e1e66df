import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { onTestFinished } from 'vitest';

/** The same loopback server, under a spelling that is not taken for a local one. */
export const farSpelling = (text) => text.replace('127.0.0.1', '[::ffff:7f00:1]');

/** A proxy that leads only to loopback ports, and notes each of them. */
export async function tunnelProxy() {
  const ports = [];
  const proxy = http.createServer().on('connect', ({ url }, socket) => {
    ports.push(url.split(':').at(-1));
    const onward = net.connect(ports.at(-1), '127.0.0.1');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.on('error', () => {}).pipe(onward);
    onward.on('error', () => {}).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { address: `127.0.0.1:${proxy.address().port}`, ports };
}
