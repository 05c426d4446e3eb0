import { explainBlockers } from '../kube/blockers.js';
import { LOCAL_CLUSTER } from '../model/names.js';
import { tenantManifest } from '../model/tenant.js';
import { terminatingNamespaces } from '../render/namespaces.js';
import { Terminal, waitingFor } from './failures.js';
import type { Pass } from './pass.js';
import { fromSpec } from './step.js';

/** The first step that gives anything, so it is the one to refuse a spec that got past the API server's checks. */
export async function ensureNamespaces(pass: Pass): Promise<void> {
  const snapshot = await pass.snapshot();
  const { apiVersion, kind, spec } = snapshot.tenant;
  const [issue] =
    tenantManifest.safeParse({ apiVersion, kind, metadata: { name: snapshot.name }, spec }).error?.issues ?? [];
  if (issue) throw new Terminal(`${issue.path.join('.')}: ${issue.message}`);
  if (!snapshot.cluster) throw waitingFor([`Cluster/${LOCAL_CLUSTER}, which "tenantry install" creates`]);

  if (terminatingNamespaces(snapshot).length > 0) {
    const going = await pass.settle(async () => {
      pass.forget();
      return terminatingNamespaces(await pass.snapshot());
    });
    if (going.length > 0)
      throw waitingFor((await explainBlockers(pass.kube, going)).map((blocker) => `${blocker} to go`));
  }
  await fromSpec(pass.converge('ensureNamespaces'));
}
