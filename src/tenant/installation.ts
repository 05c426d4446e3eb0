import { goesWith } from '../features/deletion/state.js';
import { UnavailableError } from '../platform/errors.js';
import type { Kube } from '../platform/kube/kube.js';
import type { DataObject } from '../platform/kube/objects.js';
import { INSTALLATION, SYSTEM_NAMESPACE, TENANT_CRD } from './names.js';
import type { TenantOnCluster } from './on-cluster.js';

export class NotInstalled extends UnavailableError {}

export function notInstalled(kube: Kube): NotInstalled {
  return new NotInstalled(
    `Tenantry isn't installed on the cluster at ${kube.transport.server}. Run "tenantry install".`,
  );
}

/** The id that keeps this management cluster's workflows apart from others' in one Temporal namespace. */
export async function readInstallationId(kube: Kube): Promise<string> {
  const id = (await kube.get<DataObject>('ConfigMap', INSTALLATION, SYSTEM_NAMESPACE))?.data?.id;
  if (!id) throw notInstalled(kube);
  return id;
}

/** The BackupStore to which finished operations are written, if there is one. */
export async function readAuditStore(kube: Kube): Promise<string | undefined> {
  return (await kube.get<DataObject>('ConfigMap', INSTALLATION, SYSTEM_NAMESPACE))?.data?.auditStore || undefined;
}

/** Whether a tenant is being deleted only because its CRD is. */
export async function isUninstalling(kube: Kube, { stored }: TenantOnCluster): Promise<boolean> {
  return (
    stored.metadata.deletionTimestamp !== undefined &&
    goesWith(stored, await kube.hub.get('CustomResourceDefinition', TENANT_CRD))
  );
}
