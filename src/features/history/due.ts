import { createHash } from 'node:crypto';
import type { HasMetadata } from '../../platform/kube/objects.js';
import { canonical } from '../../tenant/compare.js';
import { without } from '../../tenant/metadata.js';
import { Annotation } from '../../tenant/names.js';
import { onMemberCluster, type TenantOnCluster } from '../../tenant/on-cluster.js';
import { REQUEST_ANNOTATIONS } from '../../tenant/request.js';

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(canonical(value)).digest('hex').slice(0, 16);

/** The labels and annotations that a person wrote. */
export const marksOf = ({
  metadata: { labels = {}, annotations },
}: HasMetadata): Record<'labels' | 'annotations', Record<string, string>> => ({
  labels,
  annotations: without(annotations, [Annotation.lastApplied, ...REQUEST_ANNOTATIONS]),
});

/** Tells one state of a Tenant's manifest from another. A deletion counts as a generation, as it does to Kubernetes. */
export const manifestKey = (tenant: HasMetadata, generation = tenant.metadata.generation): string =>
  `${generation}/${digestOf(marksOf(tenant))}`;

/** Whether history has yet to hear of the manifest as it is. */
export const recordDue = (tenant: TenantOnCluster): boolean =>
  !onMemberCluster(tenant) && tenant.status?.recorded?.key !== manifestKey(tenant);
