import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, toJson } from '../../src/host/wire/json.ts';

test('any JSON with integers of any length passes through unchanged', () => {
  const property = fc.property(fc.jsonValue(), fc.bigInt(), fc.string(), (value, integer, name) => {
    const text = `[${JSON.stringify(value)},{${JSON.stringify(`${name}":${integer}`)}:${integer}}]`;
    expect(toJson(parseJson(text))).toBe(text);
    expect(JSON.parse(JSON.stringify(parseJson(text)))).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test.each(['0.1234567890123456789', '[1234567890.1234567890]', '{"a":-12345678901234567890.5e-3}'])(
  'so does %s',
  (text) => {
    expect(toJson(parseJson(text))).toBe(text);
  },
);
