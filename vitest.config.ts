import { defineConfig } from 'vitest/config';

// Each file starts a stack of its own. Much of a file's time is waiting, so two share two cores.
const onServers = {
  maxWorkers: 2,
  maxConcurrency: 5,
  testTimeout: 300_000,
  hookTimeout: 180_000,
  sequence: { groupOrder: 1 },
};

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 30_000 } },
      { test: { name: 'cluster', include: ['test/{cluster,faults}/**/*.test.ts'], ...onServers } },
      { test: { name: 'surfaces', include: ['test/surfaces/**/*.test.ts'], ...onServers } },
      { test: { name: 'stores', include: ['test/stores/**/*.test.ts'], ...onServers } },
      // These share one network, and so take turns.
      {
        test: {
          name: 'pods',
          include: ['test/pods/**/*.test.ts'],
          ...onServers,
          maxWorkers: 1,
          testTimeout: 600_000,
          sequence: { groupOrder: 2 },
        },
      },
      { test: { name: 'more', include: ['test/more/**/*.test.ts'], ...onServers } },
    ],
  },
});
