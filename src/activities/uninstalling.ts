import type { Kube } from '../kube/kube.js';
import { goesWith } from '../model/deletion.js';
import { TENANT_CRD } from '../model/names.js';
import { wholeOf } from '../model/parts.js';
import type { Tenant } from '../model/tenant.js';

/** Whether a tenant is being deleted only because its CRD is. */
export async function isUninstalling(kube: Kube, tenant: Tenant): Promise<boolean> {
  const whole = wholeOf(tenant);
  return (
    whole.metadata.deletionTimestamp !== undefined &&
    goesWith(whole, await kube.hub.get('CustomResourceDefinition', TENANT_CRD))
  );
}
