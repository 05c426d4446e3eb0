import { inParallel } from '../kube/parallel.js';
import { Annotation, customRoleName } from '../model/names.js';
import { waitingFor } from './failures.js';
import type { Pass } from './pass.js';
import { fromSpec } from './step.js';

/** A TenantRole's own workflow brings it here. Until then its name could stand for an earlier role, or for none. */
export async function ensureAccess(pass: Pass): Promise<void> {
  const roles = Object.entries((await pass.snapshot()).cluster?.roles ?? {});
  const missing = await pass.settle(async () => {
    const live = await inParallel(roles, ([name]) => pass.kube.get('ClusterRole', customRoleName(name)));
    return roles.filter(([, uid], index) => live[index]?.metadata.annotations?.[Annotation.roleUid] !== uid);
  });
  if (missing.length > 0) throw waitingFor(missing.map(([name]) => `the TenantRole "${name}" to reach this cluster`));
  await fromSpec(pass.converge('ensureAccess'));
}
