import { vi } from 'vitest';
import { budget } from './budget.js';
import { controlPlanes } from './control-planes.js';
import { crashes, outages } from './crashes.js';
import { hookCalls } from './hooks.js';
import { members } from './member-clusters.js';
import { claimsAndRestore } from './restore.js';
import { FULL, useRig } from './rig.js';
import { rollouts } from './rollouts.js';
import { ceiling } from './sequences.js';

vi.setConfig({ testTimeout: 900_000 });

// What would make `npm test` too slow, on one stack.
const rig = useRig({ clusters: 2 });
// In the full suite these two take long and mostly wait, so they run here, beside faults.test.ts.
if (FULL) for (const part of [crashes, budget]) part(rig);
for (const part of [outages, ceiling, claimsAndRestore, controlPlanes, members, rollouts, hookCalls]) part(rig);
