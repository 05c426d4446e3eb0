import type { PlannedChanges } from '../../activities/planners.js';
import { problemAt, type Manifest } from '../../client/manifests/index.js';
import type { Problem } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { LOCAL_CLUSTER } from '../../tenant/names.js';
import type { Tenant } from '../../tenant/schema.js';
import { hooksDigest } from './due.js';
import { readHookInventory } from './inventory.js';
import { cycleFault, orderOf } from './order.js';
import { planCalls } from './plan.js';
import type { Hook } from './schema.js';

/** The calls that applying or deleting a tenant makes, if it gets every namespace that it asks for. */
export async function planHooks(
  kube: Kube,
  tenant: Tenant,
  hooks: Hook[],
): Promise<{ steps: PlannedChanges[]; notes: string[] }> {
  if (!hooksDigest(hooks, tenant)) return { steps: [], notes: [] };
  const { inventory } = await readHookInventory(kube, tenant.metadata.name);
  const claimed = Object.values(tenant.status?.parts ?? { [LOCAL_CLUSTER]: tenant.status }).flatMap(
    (there) => there?.claimedNamespaces ?? [],
  );
  const namespaces = [...new Set([...resolveSpec(tenant).namespaces.map(({ name }) => name), ...claimed])].sort();
  return planCalls(inventory, { ...tenant, status: { ...tenant.status, namespaces } }, hooks);
}

/** `hooks` are as they will be once the manifests are applied. */
export function cycleProblems(manifests: Manifest[], hooks: Hook[]): Problem[] {
  return manifests.flatMap((manifest) => {
    const { kind, metadata } = manifest.object;
    const fault = kind === 'Hook' && cycleFault(metadata.name, orderOf(hooks));
    return fault ? [problemAt(manifest, ['spec', 'after'], fault.replace('spec.after ', ''))] : [];
  });
}
