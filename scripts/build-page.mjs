import path from 'node:path';

const MODULE = 'virtual:page';

async function buildPage(root) {
  const { build } = await import('vite');
  const { output } = await build({
    root: path.join(root, 'src', 'web', 'page'),
    configFile: false,
    logLevel: 'warn',
    build: { write: false, modulePreload: false, reportCompressedSize: false },
  });
  return Object.fromEntries(
    output.map((file) => [`/${file.fileName}`, file.code ?? Buffer.from(file.source).toString()]),
  );
}

/** A rolldown plugin that builds the page with Vite and hands its files to the server as a module. */
export function embeddedPage(root) {
  const files = buildPage(root);
  return {
    name: 'embedded-page',
    resolveId: { filter: { id: new RegExp(`^${MODULE}$`) }, handler: () => '\0page' },
    load: { filter: { id: /^\0page$/ }, handler: async () => `export default ${JSON.stringify(await files)}` },
  };
}
