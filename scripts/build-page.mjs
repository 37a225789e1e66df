import path from 'node:path';

const MODULE = 'virtual:page';

export async function buildPage(root) {
  const { build } = await import('vite');
  const { output } = await build({
    root: path.join(root, 'src', 'web', 'page'),
    configFile: false,
    logLevel: 'warn',
    build: { write: false, modulePreload: false, reportCompressedSize: false },
  });
  return output;
}

function filesOf(output) {
  return Object.fromEntries(
    output.map((file) => [`/${file.fileName}`, file.code ?? Buffer.from(file.source).toString()]),
  );
}

/** A rolldown plugin that hands the files of the page, once Vite has built them, to the server as a module. */
export function embeddedPage(page) {
  const files = page.then(filesOf);
  return {
    name: 'embedded-page',
    resolveId: { filter: { id: new RegExp(`^${MODULE}$`) }, handler: () => '\0page' },
    load: { filter: { id: /^\0page$/ }, handler: async () => `export default ${JSON.stringify(await files)}` },
  };
}
