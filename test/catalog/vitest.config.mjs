import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/catalog/*.test.ts'], testTimeout: 600_000 },
});
