import { RBAC_VERSION } from '../../platform/rbac/types.js';
import type { TenantSpec } from '../../tenant/schema.js';
import { resourceKey } from './key.js';
import type { AllowedKind, Copy, ResourceEntry } from './schema.js';

export { resourceKey };

export const DEFAULT_KINDS: AllowedKind[] = [
  { apiVersion: 'v1', kind: 'ConfigMap' },
  { apiVersion: 'v1', kind: 'ServiceAccount' },
  { apiVersion: RBAC_VERSION, kind: 'Role' },
  { apiVersion: RBAC_VERSION, kind: 'RoleBinding' },
];

export const sourceKey = ({ kind, namespace, name }: Copy): string => `${kind}/${namespace}/${name}`;

export const sourceKeysOf = (spec: TenantSpec | undefined): string[] =>
  spec?.resources?.flatMap(({ copy }) => (copy ? [sourceKey(copy)] : [])) ?? [];

/** Whether taking it out of a spec is a revocation. */
export const givesAccess = ({ copy, object }: ResourceEntry): boolean =>
  copy !== undefined || object?.apiVersion === RBAC_VERSION;

/** For people. */
export const describeResource = (entry: ResourceEntry): string[] => [
  resourceKey(entry),
  entry.copy ? `copy from ${entry.copy.namespace}` : 'object',
  entry.namespaces?.join(', ') ?? 'all namespaces',
];
