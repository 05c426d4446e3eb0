import { beforeAll, describe } from 'vitest';
import { useStack } from '../support/stack.js';
import { memberFaults } from './members.js';
import { FULL } from './rig.js';

// The slice runs in test/cluster/clusters.test.ts, which has members already.
describe.runIf(FULL)('members', () => {
  const stack = useStack({ clusters: 2 });
  beforeAll(() => stack.session.addMembers());
  memberFaults(stack);
});
