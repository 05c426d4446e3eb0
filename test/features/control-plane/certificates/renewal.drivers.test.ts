import { expect, test } from 'vitest';
import { eventually } from '../../../support/eventually.js';
import { certificatesIn, secretOf } from '../../../support/planes.js';
import { usePods } from '../running-planes.js';
import { hostedTexts, spec } from './certificates.js';

const stack = usePods();
const leaves = async () => certificatesIn(await hostedTexts(stack, /./)).filter(({ ca }) => !ca);

test('C9: certificates with a short life all renew unprompted, well ahead, after a worker restart', async () => {
  await stack.apply('signed', spec({ certificateLifetime: '90s' }));
  const before = await leaves();
  await stack.worker.stop('SIGKILL');
  stack.worker = await stack.session.startWorker(['--sweep-every', '5s']);
  const serials = before.map(({ serialNumber }) => serialNumber);
  await eventually(async () => (await leaves()).filter(({ serialNumber }) => serials.includes(serialNumber))).toEqual(
    [],
  );
  const after = await leaves();
  // A certificate is dated back five minutes.
  const issued = Math.max(...after.map(({ validFrom }) => Date.parse(validFrom) + 300_000));
  expect([after.length, issued < Math.min(...before.map(({ validTo }) => Date.parse(validTo)))]).toEqual([
    before.length,
    true,
  ]);
  expect(await stack.worksIn(await stack.kubeconfigOf('signed'), 'web')).toBe(true);
});

test('a paused control plane gets new certificates too, and new pods serve with them', async () => {
  await stack.post('signed', 'pause');
  const old = (await stack.podsOf('signed')).map(({ metadata }) => metadata.uid);
  await eventually(async () => (await stack.history('signed')).map(({ operation }) => operation)).toContain(
    'renew-certificates',
  );
  await eventually(async () =>
    (await stack.podsOf('signed')).filter(({ metadata }) => old.includes(metadata.uid)),
  ).toEqual([]);
  const admin = stack.file((await secretOf(stack, 'signed', 'kubeconfigs'))['admin.conf']);
  await eventually(() => stack.worksIn(admin, 'web')).toBe(true);
  await stack.post('signed', 'unpause');
});

test('certificates that expired while no worker ran are renewed, and the control plane serves again', async () => {
  await stack.worker.stop('SIGKILL');
  const expired = async () => (await leaves()).map(({ validTo }) => Date.parse(validTo) < Date.now());
  await eventually(expired).not.toContain(false);
  stack.worker = await stack.session.startWorker(['--sweep-every', '5s']);
  await eventually(expired).not.toContain(true);
  await eventually(async () => stack.worksIn(await stack.kubeconfigOf('signed'), 'web')).toBe(true);
  await stack.reaches('signed', 'Ready');
  await stack.remove('signed');
});
