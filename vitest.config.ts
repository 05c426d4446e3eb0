import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 30_000 } },
      {
        test: {
          name: 'cluster',
          include: ['test/cluster/**/*.test.ts'],
          globalSetup: 'test/support/global-stack.ts',
          // One stack serves all files, and some of them disturb the whole cluster.
          fileParallelism: false,
          maxConcurrency: 8,
          testTimeout: 180_000,
          hookTimeout: 180_000,
          expect: { poll: { timeout: 90_000, interval: 100 } },
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
