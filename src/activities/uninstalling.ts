import type { Kube } from '../kube/kube.js';
import { TENANT_CRD } from '../model/names.js';
import type { Tenant } from '../model/tenant.js';

/**
 * Whether a tenant is being deleted only because its CRD is. That includes a CRD that was forced away and installed
 * again, which brings back its Tenants already marked for deletion.
 */
export async function isUninstalling(kube: Kube, { metadata }: Tenant): Promise<boolean> {
  const crd = (await kube.get('CustomResourceDefinition', TENANT_CRD))?.metadata;
  if (!crd?.creationTimestamp || crd.deletionTimestamp) return true;
  const { creationTimestamp = '', deletionTimestamp = '' } = metadata;
  return creationTimestamp < crd.creationTimestamp && deletionTimestamp <= crd.creationTimestamp;
}
