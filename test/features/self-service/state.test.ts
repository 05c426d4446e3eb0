import { expect, test } from 'vitest';
import { isDeletedSince } from '../../../src/features/self-service/state.js';
import { FINALIZER } from '../../../src/tenant/names.js';

const at = (second) => `2030-01-31T09:00:0${second}Z`;
const settled = { deleted: at(1), finalizers: [FINALIZER], status: { observedGeneration: 1 }, inventory: {} };

test.each([
  ['a second before the Tenant was made', { deleted: at(0) }, false],
  ['a second after it, during its restore', { deleted: at(2), status: {}, inventory: { restoredFrom: ['old'] } }, true],
  ['in the same second, once its first operation is complete', {}, true],
  ['in the same second, while that operation runs', { status: { phase: 'Provisioning' } }, false],
  ['in the same second, while its restore has yet to begin', { inventory: { restoring: { uid: 'old' } } }, false],
  ['in the same second, if its restore failed on the way', { inventory: { restoredFrom: ['old'] } }, false],
  ['in the same second, undone, and kept by another finalizer', { finalizers: ['example.com/keep'] }, false],
])('whether it counts that a claim was deleted %s', (_, differences, counts) => {
  const { deleted, finalizers, status, inventory } = { ...settled, ...differences };
  const claim = { metadata: { name: 'acme-db', deletionTimestamp: deleted, finalizers } };
  const tenant = { metadata: { name: 'acme', creationTimestamp: at(1) }, status };
  expect(isDeletedSince(claim, tenant, inventory)).toBe(counts);
});
