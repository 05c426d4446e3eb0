import { Gauge, type Registry } from 'prom-client';
import { unreadySince } from '../features/doctor/state.js';
import { quotaUses } from '../features/usage/fullest.js';
import { toMilli } from '../platform/kube/quantity.js';
import type { WatchHealth } from '../platform/service/watch-health.js';
import type { TenantCache } from '../tenant/cache.js';
import { renewalDue } from '../tenant/due.js';
import { LOCAL_CLUSTER } from '../tenant/names.js';
import { isInOrder } from '../tenant/settled.js';

const MOST_UNREADY = 100;

type Values = Iterable<[labels: Record<string, string>, value: number]>;

/** What a worker's caches say of all tenants and clusters. Every worker reports the same. */
export function addFleetMetrics(registry: Registry, known: TenantCache, watches: WatchHealth): void {
  const gauge = (name: string, help: string, labelNames: string[], read: () => Values): Gauge =>
    new Gauge({
      name,
      help,
      labelNames,
      registers: [registry],
      collect(): void {
        this.reset();
        for (const [labels, value] of read()) this.set(labels, value);
      },
    });
  const quota = (field: 'total' | 'used') => (): Values =>
    [...known.tenants.values()]
      .flatMap(quotaUses)
      .map(({ tenant, cluster, resource, ...use }) => [
        { tenant, cluster, resource },
        Number(toMilli(use[field])) / 1000,
      ]);
  const ofQuota = ['tenant', 'cluster', 'resource'];
  gauge('tenantry_quota_hard', "A total of a tenant's quota, in cores, bytes or pieces.", ofQuota, quota('total'));
  gauge('tenantry_quota_used', 'How much of that total is in use.', ofQuota, quota('used'));
  gauge(
    'tenantry_tenant_unready_seconds',
    `For how long a tenant has been Failed, Degraded or on its way, for the ${MOST_UNREADY} that have been longest.`,
    ['tenant'],
    () =>
      [...known.tenants]
        .map(([tenant, stored]): [{ tenant: string }, number] => [
          { tenant },
          (Date.now() - (unreadySince(stored) ?? Infinity)) / 1000,
        ])
        .filter(([, seconds]) => seconds > 0)
        .sort((a, b) => b[1] - a[1])
        .slice(0, MOST_UNREADY),
  );
  gauge('tenantry_credentials_overdue', 'Tenants whose kubeconfig is past its renewal.', [], () => [
    [
      {},
      [...known.tenants.values()].filter(
        (tenant) => !tenant.metadata.deletionTimestamp && renewalDue(tenant, new Date()),
      ).length,
    ],
  ]);
  gauge('tenantry_cluster_ready', '1 if a member cluster answers and is prepared.', ['cluster'], () =>
    known.clusters
      .filter(({ metadata }) => metadata.name !== LOCAL_CLUSTER)
      .map((cluster) => [{ cluster: cluster.metadata.name }, Number(isInOrder(cluster))]),
  );
  gauge('tenantry_watches_up', "1 if this worker's watches of the management cluster are established.", [], () => [
    [{}, Number(watches.ok)],
  ]);
}
