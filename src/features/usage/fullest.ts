import { toMilli } from '../../platform/kube/quantity.js';
import { LOCAL_CLUSTER } from '../../tenant/names.js';
import { memberClustersOf, tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import type { FullestTenants } from './schema.js';

type QuotaUse = FullestTenants['items'][number];

/** Each total of a tenant's quota on each of its clusters. A total of zero forbids something, and counts as not used. */
export function quotaUses(tenant: Tenant): QuotaUse[] {
  return [LOCAL_CLUSTER, ...memberClustersOf(tenant)].flatMap((cluster) => {
    const { quota, released } = tenantOn(tenant, cluster)?.status ?? {};
    return Object.entries(released ? {} : (quota?.hard ?? {})).map(([resource, total]) => {
      const used = quota?.used[resource] ?? '0';
      const percent = toMilli(total) > 0n ? Number((toMilli(used) * 100n) / toMilli(total)) : 0;
      return { tenant: tenant.metadata.name, cluster, resource, used, total, percent };
    });
  });
}

const byFullness = (a: QuotaUse, b: QuotaUse): number => b.percent - a.percent;

/** Each by the resource of which it has least left. */
export const fullestOf = (tenants: Iterable<Tenant>, count: number): QuotaUse[] =>
  [...tenants]
    .flatMap((tenant) => quotaUses(tenant).sort(byFullness).slice(0, 1))
    .sort(byFullness)
    .slice(0, count);
