import type { Kube } from '../kube/kube.js';
import { inParallel } from '../kube/parallel.js';
import { parseInventory } from '../model/inventory.js';
import { inventoryName, Label, Reserved, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject, Guard } from '../model/objects.js';
import type { Tenant } from '../model/tenant.js';
import { namespaceOf, type Quantities } from '../render/shares.js';

/** Past this many, one list over the cluster is quicker than a request for each. */
const FEW = 32;

export interface Budget {
  tenant?: Tenant;
  totals: Quantities;
  quotas: Guard[];
}

export async function readQuotas(kube: Kube, tenant: string, namespaces: string[]): Promise<Guard[]> {
  const found =
    namespaces.length > FEW
      ? await kube.list<Guard>('ResourceQuota', {
          labelSelector: `${Label.tenant}=${tenant}`,
          fieldSelector: `metadata.name=${Reserved.quota}`,
        })
      : await inParallel(namespaces, (namespace) => kube.get<Guard>('ResourceQuota', Reserved.quota, namespace));
  return found.flatMap((quota) =>
    quota?.metadata.labels?.[Label.tenant] === tenant && namespaces.includes(namespaceOf(quota)) ? [quota] : [],
  );
}

/** A live reading. The inventory is written ahead of every quota, so none that existed before the call is missed. */
export async function readBudget(kube: Kube, name: string): Promise<Budget> {
  const [tenant, record] = await Promise.all([
    kube.get<Tenant>('Tenant', name),
    kube.get<DataObject>('ConfigMap', inventoryName(name), SYSTEM_NAMESPACE),
  ]);
  const quotas = await readQuotas(kube, name, parseInventory(record).namespaces);
  return { tenant, totals: tenant?.spec?.quota?.hard ?? {}, quotas };
}
