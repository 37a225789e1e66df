// The operations of the OpenAPI documents that an application commits, as methods and full paths.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';

const METHOD = /^(?:get|post|put|patch|delete|head|options)$/;

const baseOf = ({ basePath, servers }) => basePath ?? servers?.[0].url.replace(/^(?:[^/]*\/\/)?[^/]*/, '');

export function operationsIn(root, files) {
  return files.flatMap((file) => {
    const document = (file.endsWith('.json') ? JSON.parse : parse)(fs.readFileSync(path.join(root, file), 'utf8'));
    return Object.entries(document.paths).flatMap(([route, item]) =>
      Object.keys(item)
        .filter((key) => METHOD.test(key))
        .map((method) => [method, (baseOf(item[method]) ?? baseOf(item) ?? baseOf(document) ?? '') + route]),
    );
  });
}
