import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { onTestFinished } from 'vitest';

export const checksumOf = (name, bytes) => `${createHash('sha256').update(bytes).digest('hex')}  ${name}\n`;

/** Serves a release on loopback as GitHub does, each file behind a redirect. A file is its bytes, or a handler. */
export async function releaseServer(tag, files = {}) {
  const asked = [];
  const server = http.createServer((request, response) => {
    const [, place, name] = request.url.split('/');
    asked.push(request.url);
    if (place === 'latest') {
      const assets = Object.keys(files).map((each) => ({ name: each, browser_download_url: `${origin}/get/${each}` }));
      response.end(JSON.stringify({ tag_name: tag, assets }));
    } else if (place === 'get') response.writeHead(302, { location: `/files/${name}` }).end();
    else if (typeof files[name] === 'function') files[name](response);
    else response.writeHead(name in files ? 200 : 404).end(files[name]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/latest`, asked };
}
