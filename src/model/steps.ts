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

/** What a control plane has in the management cluster. The route precedes the wait, since it may be the only way in. */
export const HOST = [
  'ensureHostingNamespace',
  'ensureService',
  'ensureKubeadmConfig',
  'ensurePki',
  'ensureKubeconfigs',
  'checkDataStore',
  'configureStorage',
  'setUpStorage',
  'issueStorageCertificate',
  'ensureKonnectivity',
  'ensureDeployment',
  'ensureRoute',
] as const;
export const BOOT = ['awaitControlPlane', 'bootstrapCluster', 'ensureAddons', 'installGuardrails'] as const;
export const DESTROY_HOSTED = ['dropStorage', 'deleteHosting'] as const;
export const RETAIN_HOSTED = ['retainControlPlane'] as const;
