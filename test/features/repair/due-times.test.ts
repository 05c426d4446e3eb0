import { expect, test, vi } from 'vitest';
import { dueTimesOf } from '../../../src/features/repair/due-times.js';
import { DueTimes } from '../../../src/platform/due-times.js';

const DAY = 86_400_000;

test('a tenant is checked at each of its times, however far off, and not once they are cleared', ({
  onTestFinished,
}) => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const checked = [];
  const times = new DueTimes((tenant) => checked.push(`${tenant} ${Date.now()}`), new AbortController().signal);
  times.set('claim', 'acme', [40 * DAY + 5, -1, NaN, 1000]);
  times.set('other', 'gone', [2000]);
  times.clear('other');
  vi.runAllTimers();
  expect([checked[0], checked.at(-1)]).toEqual(['acme 1000', `acme ${40 * DAY + 5}`]);
  expect(checked).not.toContain('gone 2000');
});

test("an inventory is due when a replaced credential expires, and a tenant's own ConfigMap never", () => {
  const identities = [{ id: 'a', issuer: 'ClientCA', settings: '', until: new Date(DAY).toISOString() }];
  const inventory = { version: 1, namespaces: [], released: [], serviceAccounts: [], identities };
  const inside = (namespace) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'acme.inventory', namespace },
    data: { 'inventory.json': JSON.stringify(inventory) },
  });
  expect(['tenantry-system', 'acme-web'].map((namespace) => dueTimesOf(inside(namespace)))).toEqual([[DAY], []]);
});
