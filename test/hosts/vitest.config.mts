import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The time limit only ends a hang.
  test: { include: ['test/hosts/*.test.ts'], testTimeout: 600_000 },
});
