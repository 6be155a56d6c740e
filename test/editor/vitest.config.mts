import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/editor/**/*.test.ts'],
    globalSetup: ['test/editor/harness/packageExtension.ts'],
    // One editor at a time. The time limits only end a hang.
    fileParallelism: false,
    testTimeout: 300_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
