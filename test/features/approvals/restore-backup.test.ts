import { expect, test } from 'vitest';
import { restorationOf } from '../../../src/features/control-plane/backup/state.js';
import { dedicated } from '../../support/planes.js';
import { manifest } from '../../support/stack.js';

const ASKED = 'default/atlas/20300131-030000-5f2c81d0/uid/1000';

const tenantWith = (...requests) => ({
  ...manifest('atlas', dedicated(), { uid: 'uid', annotations: { 'tenantry.io/restore-backup': ASKED } }),
  status: { approvals: { policies: [{ name: 'production', actions: ['delete'] }], requests } },
});

test.for([
  ['no request', [], false],
  ['one that waits', [{ state: 'Pending', subject: `restore-backup/${ASKED}` }], false],
  [
    'an approval of an earlier restore',
    [{ state: 'Approved', subject: `restore-backup/${ASKED.replace('1000', '999')}` }],
    false,
  ],
  ['its own approval', [{ state: 'Approved', subject: `restore-backup/${ASKED}` }], true],
])('under a policy, a restore in place with %s', ([, requests, goesAhead]) => {
  expect(restorationOf(tenantWith(...requests)) !== undefined).toBe(goesAhead);
});
