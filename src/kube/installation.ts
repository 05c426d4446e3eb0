import { UnavailableError } from '../model/errors.js';
import { INSTALLATION, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import type { Kube } from './kube.js';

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
