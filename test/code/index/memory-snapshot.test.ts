import fc from 'fast-check';
import { expect, test } from 'vitest';
import { termKey } from '../../../src/code/scan/keys.ts';
import { snapshotOf } from '../../../src/code/store/memory-snapshot.ts';
import { bucketBytes, bucketOf, PostingCollector, searchBucket } from '../../../src/code/store/postings.ts';

const WORDS = ['alpha', 'bravo', 'delta'];
const content = fc.subarray([...WORDS, '\0']).map((words) => Buffer.from(words.join(' ')));
const tree = (value) => fc.dictionary(fc.constantFrom('a.js', 'b.py', 'c/d.txt', '.env'), value);

const described = (snapshot) => ({
  stamp: snapshot.stamp,
  files: [...snapshot.files()].map((file) => [
    file.path,
    Buffer.from(snapshot.source(file)).toString(),
    snapshot.facts(file).path,
  ]),
  skipped: snapshot.skipped(),
  postings: WORDS.map((word) =>
    snapshot
      .postings(termKey(word))
      .map(({ file }) => file.path)
      .sort(),
  ),
});

test('changes laid over a snapshot equal a snapshot of the changed tree', () => {
  fc.assert(
    fc.property(tree(content), tree(fc.option(content, { nil: undefined })), (base, changes) => {
      const overlaid = snapshotOf(Object.entries(changes), snapshotOf(Object.entries(base)));
      expect(described(overlaid)).toEqual(described(snapshotOf(Object.entries({ ...base, ...changes }))));
    }),
    { seed: 3 },
  );
});

test('a key finds exactly the files that hold it, with their marks', () => {
  const key = fc.oneof(
    fc.nat(20),
    fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    fc.integer({ min: 2 ** 32 - 20, max: 2 ** 32 - 1 }),
  );
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(key), { minLength: 1, maxLength: 70, size: 'max' }), (files) => {
      const collector = new PostingCollector();
      files.forEach((keys, slot) =>
        collector.add(
          Uint32Array.from(keys),
          Uint8Array.from(keys, (each) => (each + slot) % 256),
        ),
      );
      const postings = collector.finish();
      for (const each of new Set(files.flat())) {
        const found = [];
        searchBucket(bucketBytes(postings, bucketOf(each, postings.bucketBits)), postings.bucketBits, each, (...pair) =>
          found.push(pair),
        );
        expect(found).toEqual(
          files.flatMap((keys, slot) => (keys.includes(each) ? [[slot, (each + slot) % 256]] : [])),
        );
      }
    }),
    { seed: 5, numRuns: 30 },
  );
});
