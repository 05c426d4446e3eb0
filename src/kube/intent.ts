import type { Cluster } from '../model/cluster.js';
import { tenantOfCluster } from '../model/names.js';
import { ownCluster } from '../model/own-cluster.js';
import { viewOf } from '../model/parts.js';
import type { TenantRole } from '../model/role.js';
import { customRolesOf, siteOf, type Site, type World } from '../model/site.js';
import type { Tenant } from '../model/tenant.js';
import { tolerate } from './errors.js';
import type { Kube } from './kube.js';

/** The Tenant as the cluster behind `kube` sees it. */
export async function readTenant(kube: Kube, name: string): Promise<Tenant | undefined> {
  return viewOf(await kube.hub.get<Tenant>('Tenant', name), kube.cluster);
}

export async function readClusters(kube: Kube): Promise<Cluster[]> {
  return (await kube.hub.list<Cluster>('Cluster').catch(tolerate(404))) ?? [];
}

/** A Cluster, or a tenant's own cluster in the shape of one. */
export async function readCluster({ hub }: Kube, name: string): Promise<Cluster | undefined> {
  const owner = tenantOfCluster(name);
  if (!owner) return hub.get('Cluster', name);
  const tenant = await hub.get<Tenant>('Tenant', owner);
  return tenant && ownCluster(tenant);
}

export async function readRoles(kube: Kube): Promise<TenantRole[]> {
  return (await kube.hub.list<TenantRole>('TenantRole').catch(tolerate(404))) ?? [];
}

export async function readWorld(kube: Kube): Promise<World> {
  const [clusters, roles] = await Promise.all([readClusters(kube), readRoles(kube)]);
  return { clusters, roles };
}

/** All that says what a tenant is to have on the cluster behind `kube`. */
export async function readIntent(kube: Kube, name: string): Promise<{ tenant?: Tenant; cluster?: Site }> {
  const [tenant, clusters] = await Promise.all([readTenant(kube, name), readClusters(kube)]);
  if (!tenant) return {};
  return {
    tenant,
    cluster: siteOf(tenant, { clusters, roles: customRolesOf(tenant).length > 0 ? await readRoles(kube) : [] }),
  };
}
