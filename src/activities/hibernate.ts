import { wantsSleep } from '../model/chores.js';
import { readPods } from '../plane/blockers.js';
import { sleepMark } from '../plane/chores.js';
import { readyStatus } from './boot-control-plane.js';
import { takeOffline } from './chores.js';
import { Superseded, waitingFor } from './failures.js';
import { planeOf } from './host-control-plane.js';
import type { Pass } from './pass.js';
import { amendRecord } from './storage.js';

export function hibernateControlPlane(pass: Pass): Promise<void> {
  return pass.racing(async () => {
    const { tenant } = (await planeOf(pass)).snapshot;
    if (!wantsSleep(tenant)) throw new Superseded("the Tenant doesn't ask for this");
    await takeOffline(pass, 'Hibernated');
    await amendRecord(pass, { asleep: sleepMark(tenant) });
  });
}

export async function awaitHibernation(pass: Pass): Promise<void> {
  const plane = await planeOf(pass);
  const left = await pass.settle(() => readPods(pass.kube, plane));
  if (left.length > 0) throw waitingFor([`the pods in ${plane.namespace} to stop`]);
  await pass.writeStatus(({ status }) => ({ ...status, controlPlane: readyStatus(plane) }));
}

export function wakeControlPlane(pass: Pass): Promise<void> {
  return pass.racing(async () => {
    await planeOf(pass);
    await amendRecord(pass, { asleep: undefined });
  });
}
