import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/fixtures/**', 'test/agents/**', 'test/catalog/**', 'test/install/**', 'test/windows/**'],
    // Most of a test's time is spent waiting for the programs that it starts.
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
