import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 30_000 } },
      {
        test: {
          name: 'cluster',
          include: ['test/{cluster,faults}/**/*.test.ts'],
          // Each file starts a stack of its own. Much of a file's time is waiting, so two share two cores.
          maxWorkers: 2,

          maxConcurrency: 8,
          testTimeout: 180_000,
          hookTimeout: 180_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
