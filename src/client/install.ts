import { ApiError, tolerate } from '../kube/errors.js';
import type { Kube } from '../kube/kube.js';
import { poll } from '../kube/poll.js';
import { customResourceDefinition, OWN_KINDS, type OwnKind } from '../model/crds.js';
import { ConflictError, UserError } from '../model/errors.js';
import { Annotation, API_VERSION, INSTALLATION, Label, OWNER_ROLE, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import type { Tenant } from '../model/tenant.js';
import { ensureRole, type Role, type Store } from '../rbac/index.js';
import { admissionPolicies } from '../render/admission.js';
import { allowListPolicies } from '../render/allow-lists.js';
import { guardrails } from '../render/guardrails.js';
import { ownerRoles } from '../render/owner-role.js';
import { staffRoles } from '../render/staff-roles.js';
import { explain } from '../temporal/connect.js';
import { prepareTemporal } from '../temporal/prepare.js';
import { installCluster, wantedCluster, type ClusterSettings } from './install-cluster.js';
import { installWebhook, parseWebhook } from './install-webhook.js';
import type { Session } from './session.js';

export interface InstallOptions extends ClusterSettings {
  /** Where the API server reaches the workers' quota webhook, or `none`. Left out, it stays as it is. */
  webhook?: string;
  onProgress?: (line: string) => void;
}

/** The admission policies use CEL functions that came with this version. */
const OLDEST_MINOR = 32;
const labels = { [Label.installation]: 'true' };

export function rbacStore(kube: Kube): Store {
  return {
    get: ({ kind, metadata }) => kube.get(kind, metadata.name, metadata.namespace),
    create: (object) => kube.create(object),
    replace: (object) => kube.replace(object),
    delete: (object) => kube.delete(object),
  };
}

async function until(what: string, probe: () => Promise<unknown>): Promise<void> {
  if (!(await poll(probe, { forMs: 60_000 })))
    throw new UserError(`Gave up waiting for ${what}. Run "tenantry install" again once that is fixed.`);
}

async function checkVersion(kube: Kube): Promise<void> {
  const { minor, gitVersion } = await kube.request<{ minor: string; gitVersion: string }>('GET', '/version');
  if (parseInt(minor) < OLDEST_MINOR)
    throw new UserError(`Tenantry needs Kubernetes 1.${OLDEST_MINOR} or later, and this cluster runs ${gitVersion}.`);
}

async function installDefinition(kube: Kube, kind: OwnKind): Promise<void> {
  const { metadata } = await kube.apply(customResourceDefinition(kind));
  if (metadata.deletionTimestamp)
    throw new ConflictError(
      `The CRD ${metadata.name} is being deleted. Let a worker finish that, which keeps all data, then install again.`,
    );
  await until(`the ${kind} kind to be served`, () => kube.page(kind, { limit: 1 }).catch(tolerate(404, 429)));
}

/** A policy takes a moment to come into force. The last one does when it refuses a dry run with a false actor. */
async function installPolicies(kube: Kube): Promise<void> {
  for (const policy of [...guardrails(), ...allowListPolicies(), ...admissionPolicies()]) await kube.apply(policy);
  const forged: Tenant = {
    apiVersion: API_VERSION,
    kind: 'Tenant',
    metadata: { name: 'install-trial', annotations: { [Annotation.actor]: '(somebody else)' } },
  };
  const refused = (error: unknown): boolean => error instanceof ApiError && error.message.includes(Annotation.actor);
  await until('the admission policies to come into force', () =>
    kube
      .with({ dryRun: true })
      .create(forged)
      .then(() => false, refused),
  );
}

/** The id comes from the cluster's own identity, so that installing again finds the earlier history. */
async function recordInstallation(kube: Kube): Promise<void> {
  if (await kube.get('ConfigMap', INSTALLATION, SYSTEM_NAMESPACE)) return;
  const id = (await kube.get('Namespace', 'kube-system'))?.metadata.uid?.replaceAll('-', '').slice(0, 12) ?? '';
  const metadata = { name: INSTALLATION, namespace: SYSTEM_NAMESPACE, labels };
  await kube.create<DataObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { id } }).catch(tolerate(409));
}

/** Prepares the cluster and Temporal, and gives warnings. Safe to repeat, and the way to upgrade. */
export async function install(
  session: Session,
  { onProgress, webhook, ...settings }: InstallOptions = {},
): Promise<string[]> {
  const { kube } = session;
  const webhookUrl = webhook === undefined ? undefined : parseWebhook(webhook);
  await checkVersion(kube);
  const cluster = await wantedCluster(kube, settings);
  const warnings = await prepareTemporal(await session.temporal()).catch((error: unknown) => {
    throw explain(error, session.settings);
  });
  onProgress?.(`Temporal namespace ${session.settings.namespace}`);

  await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: SYSTEM_NAMESPACE, labels } });
  await recordInstallation(kube);
  await Promise.all(OWN_KINDS.map((kind) => installDefinition(kube, kind)));
  onProgress?.(`Namespace ${SYSTEM_NAMESPACE} and the CRDs`);

  for (const role of [...ownerRoles(), ...staffRoles()]) {
    const result = await ensureRole(rbacStore(kube), role, { mode: 'strict' });
    if (result.protected && result.operation !== 'none')
      warnings.push(`ClusterRole/${role.metadata.name} is out of date, but opts out of updates.`);
  }
  await installPolicies(kube);
  await until(
    `the controller manager to fill ${OWNER_ROLE}`,
    async () => (await kube.get<Role>('ClusterRole', OWNER_ROLE))?.rules?.length,
  );
  onProgress?.('The roles and the admission policies');

  if (webhookUrl) {
    await installWebhook(kube, webhookUrl);
    onProgress?.(webhookUrl === 'none' ? 'No quota webhook' : `The quota webhook at ${webhookUrl.origin}`);
  }

  const issuer = await installCluster(kube, cluster);
  onProgress?.(`Cluster local, with a working ${issuer} issuer`);
  return warnings;
}
