import type { ObjectMeta } from '../../platform/kube/objects.js';
import type { Inventory } from '../../tenant/inventory/schema.js';
import { Label } from '../../tenant/names.js';
import type { AnyTenant } from '../../tenant/on-cluster.js';
import { hasFinalizer } from '../../tenant/request.js';
import type { TenantSpec } from '../../tenant/schema.js';
import type { NamespaceEntry } from '../namespaces/schema.js';
import { isGuardedKey } from './keys.js';
import type { NamespaceClaim } from './schema.js';

export type Marks = Pick<ObjectMeta, 'labels' | 'annotations'>;

/** What an owner writes must not be able to make the namespace too large to store. */
const MOST = { keys: 50, valueLength: 2048 };

const FIELDS = { labels: 'allowedLabels', annotations: 'allowedAnnotations' } as const;

export function maySet(field: keyof Marks, key: string, selfService: TenantSpec['selfService']): boolean {
  if (isGuardedKey(key)) return false;
  const matches = (pattern: string): boolean =>
    pattern.endsWith('*') ? key.startsWith(pattern.slice(0, -1)) : pattern === key;
  return selfService?.[FIELDS[field]]?.some(matches) ?? false;
}

/** A claimed namespace gets those of its claim's labels and annotations that the tenant allows, and that its Cluster doesn't set. */
export function claimedNamespace(
  name: string,
  claim: NamespaceClaim | undefined,
  selfService: TenantSpec['selfService'],
  clusterLabels?: Record<string, string>,
): NamespaceEntry {
  const allowed = (field: keyof Marks): Record<string, string> =>
    Object.fromEntries(
      Object.entries(claim?.metadata[field] ?? {})
        .filter(([key, value]) => value.length <= MOST.valueLength && maySet(field, key, selfService))
        .slice(0, MOST.keys),
    );
  return {
    name,
    labels: { ...allowed('labels'), ...clusterLabels, [Label.claimed]: 'true' },
    annotations: allowed('annotations'),
  };
}

/**
 * Whether the claim was deleted after this Tenant was made. Kubernetes gives both times in whole seconds, so they may be
 * equal. Then the Tenant's first complete operation decides, since it takes our finalizer off each claim deleted before it.
 */
export function isDeletedSince(claim: NamespaceClaim, { metadata, status }: AnyTenant, inventory: Inventory): boolean {
  const [deleted, made] = [claim.metadata.deletionTimestamp ?? '', metadata.creationTimestamp ?? ''];
  if (deleted !== made) return deleted > made;
  const hasCompleted = status?.observedGeneration !== undefined && !inventory.restoring && !inventory.restoredFrom;
  return hasCompleted && hasFinalizer(claim);
}
