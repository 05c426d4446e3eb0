import { inParallel } from '../kube/parallel.js';
import { identify } from '../model/objects.js';
import { unenforcedQuotas } from '../render/quota.js';
import { waitingFor } from './failures.js';
import type { Pass } from './pass.js';
import { fromSpec } from './step.js';

/** Ends only when Kubernetes enforces the shares, so that access is never granted ahead of the quota. */
export async function ensureQuota(pass: Pass): Promise<void> {
  await fromSpec(pass.converge('ensureQuota'));
  const snapshot = await pass.snapshot();
  const left = await pass.settle(async () => {
    await inParallel(unenforcedQuotas(snapshot), async ({ kind, metadata }) => {
      const quota = await pass.kube.get(kind, metadata.name, metadata.namespace);
      if (quota) snapshot.put(quota);
    });
    return unenforcedQuotas(snapshot);
  });
  if (left.length > 0) throw waitingFor(left.map((quota) => `the controller manager to enforce ${identify(quota)}`));
}
