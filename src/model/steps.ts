/** Revocations come first, so that no stuck step can delay them; guards come before access. `plan` follows the same lists. */
export const CONVERGE = [
  'recordInventory',
  'revokeAccess',
  'ensureNamespaces',
  'ensureLimits',
  'ensureNetworkPolicies',
  'ensureQuota',
  'ensureAccess',
  'issueCredentials',
  'prune',
] as const;

export const REVOKE = ['recordInventory', 'revokeAccess'] as const;
export const DESTROY = ['deleteDefinitions', 'deleteClusterObjects', 'deleteNamespaces'] as const;
export const RETAIN = ['releaseClusterObjects', 'releaseNamespaces'] as const;
