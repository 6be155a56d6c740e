import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/hosts/**', 'test/install/**'],
    // Time limits only end a hang. Speed is the benchmark's business.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
  },
});
