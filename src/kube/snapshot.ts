import { createHash } from 'node:crypto';
import type { NamespaceClaim } from '../model/claim.js';
import { restoreDue } from '../model/deletion.js';
import { parseIssuance, type Issuance } from '../model/inventory.js';
import {
  CLAIM_CRD,
  claimsNamespace,
  inventoryName,
  kubeconfigName,
  Label,
  memberRoleName,
  Reserved,
  SYSTEM_NAMESPACE,
  tenantOfCluster,
} from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import type { Site } from '../model/site.js';
import { Snapshot } from '../model/snapshot.js';
import type { Tenant } from '../model/tenant.js';
import { findClusterBindings } from './cluster-objects.js';
import { tolerate } from './errors.js';
import { readRoles } from './intent.js';
import type { Kind } from './kinds.js';
import type { Kube } from './kube.js';
import { inParallel } from './parallel.js';

export const NAMESPACED: Kind[] = ['RoleBinding', 'LimitRange', 'ResourceQuota', 'NetworkPolicy'];

export const sha256 = (data: string): string => createHash('sha256').update(data).digest('hex');

/** What a kubeconfig Secret says of itself, unless somebody has changed its contents. */
export function intactIssuance(secret: DataObject | undefined): Issuance | undefined {
  const issuance = parseIssuance(secret);
  return issuance?.sha256 === sha256(secret?.data?.kubeconfig ?? '') ? issuance : undefined;
}

const asNamespace = (name: string): [Kind, string] => ['Namespace', name];

/** What holds the claims is read after them, so a claim that goes only with it can't pass for one deleted on purpose. */
async function readClaims(kube: Kube, snapshot: Snapshot): Promise<void> {
  const namespace = claimsNamespace(snapshot.name);
  const lists = await inParallel<Kind, NamespaceClaim[] | undefined>(
    ['NamespaceClaim', 'ResourceQuota', 'RoleBinding'],
    (kind) => kube.list<NamespaceClaim>(kind, { namespace }).catch(tolerate(404)),
  );
  const [claims = []] = lists;
  const known = new Set(snapshot.claimed);
  const fresh = claims.filter(({ metadata, status }) => !known.has(metadata.name) && status?.phase !== 'Refused');
  const wanted = [namespace, ...fresh.map(({ metadata }) => metadata.name)].map(asNamespace);
  if (claims.some(({ metadata }) => metadata.deletionTimestamp)) wanted.push(['CustomResourceDefinition', CLAIM_CRD]);
  const found = await inParallel(wanted, (reference) => kube.get(...reference));
  const tenants = fresh.length > 0 ? await kube.hub.list('Tenant') : [];
  for (const object of [...lists.flat(), ...found, ...tenants]) if (object) snapshot.put(object);
}

/** Reads all that planning needs. Lists are by namespace, so the cost doesn't grow with the number of tenants. */
export async function readSnapshot(kube: Kube, tenant: Tenant, cluster: Site | undefined): Promise<Snapshot> {
  const snapshot = new Snapshot(tenant, cluster);
  const { name } = snapshot;
  const getEach = (wanted: [Kind, string, string?][]): Promise<unknown> =>
    inParallel(wanted, async (reference) => {
      const object = await kube.get(...reference);
      if (object) snapshot.put(object);
    });

  const listed = snapshot.named;
  await getEach([
    ['ConfigMap', inventoryName(name), SYSTEM_NAMESPACE],
    ['Secret', kubeconfigName(name), SYSTEM_NAMESPACE],
    ['ClusterRole', memberRoleName(name)],
    ['ClusterRoleBinding', memberRoleName(name)],
    ...(tenantOfCluster(kube.cluster) ? [['ClusterRoleBinding', Reserved.credentialBinding] as [Kind, string]] : []),
    ...listed.map(asNamespace),
  ]);
  snapshot.issuance = intactIssuance(snapshot.get('Secret', kubeconfigName(name), SYSTEM_NAMESPACE));

  const { released, serviceAccounts, claimed, restoring, restoredFrom, uid } = snapshot.inventory;
  const restored = (restoring ?? restoredFrom) !== undefined || (uid ?? tenant.metadata.uid) !== tenant.metadata.uid;
  await getEach([
    ...[...new Set([...snapshot.named, ...released])].filter((other) => !listed.includes(other)).map(asNamespace),
    ...serviceAccounts.map((account): [Kind, string, string] => ['ServiceAccount', account, SYSTEM_NAMESPACE]),
  ]);

  if (claimed || snapshot.selfService) await readClaims(kube, snapshot);

  const existing = snapshot.named.filter((namespace) => snapshot.get('Namespace', namespace));
  const lists = existing.flatMap((namespace) => NAMESPACED.map((kind) => () => kube.list(kind, { namespace })));
  if (snapshot.deleting || (snapshot.presence !== 'placed' && snapshot.owned.length > 0))
    lists.push(() => findClusterBindings(kube, name));
  if (restoreDue(tenant)) lists.push(() => readRoles(kube));
  if (
    snapshot.deleting ||
    snapshot.leaving.length + snapshot.purged.length > 0 ||
    snapshot.presence === 'mirror' ||
    restored
  ) {
    const saved = {
      namespace: SYSTEM_NAMESPACE,
      labelSelector: `${Label.savedFrom}=${name}`,
      metadataOnly: !restored,
    };
    lists.push(() => kube.list('ConfigMap', saved));
  }
  for (const object of (await inParallel(lists, (list) => list())).flat()) snapshot.put(object);
  return snapshot;
}
