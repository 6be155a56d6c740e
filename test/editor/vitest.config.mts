import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/editor/**/*.test.ts'],
    globalSetup: ['test/editor/harness/packageExtension.ts'],
    // One editor at a time. The time limits only end a hang.
    fileParallelism: false,
    testTimeout: 300_000,
    // A click can land while the editor redraws. In CI, a test fails when it has failed three times in a row.
    retry: process.env.CI ? 2 : 0,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
