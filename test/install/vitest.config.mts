import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The time limit only ends a hang.
  test: { include: ['test/install/*.test.ts'], fileParallelism: false, testTimeout: 900_000 },
});
