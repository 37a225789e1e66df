import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { include: ['test/released/record.ts'], testTimeout: 120_000 } });
