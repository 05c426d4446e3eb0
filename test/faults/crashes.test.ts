import { describe, vi } from 'vitest';
import { budget } from './budget.js';
import { crashes } from './crashes.js';
import { claimsAndRestore } from './restore.js';
import { FULL, useRig } from './rig.js';

vi.setConfig({ testTimeout: 600_000 });

// In the full suite these take long and mostly wait, so they get a stack of their own beside the others.
describe.runIf(FULL)('crashes', () => {
  const rig = useRig();
  for (const part of [crashes, budget, claimsAndRestore]) part(rig);
});
