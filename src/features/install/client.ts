import { toManifests } from '../../client/manifests/index.js';
import { checkName, type Session } from '../../client/session.js';
import { ConflictError, InputError, messageOf } from '../../platform/errors.js';
import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { secretData } from '../../platform/kube/secret-data.js';
import { checkAuthority, type KeyPair } from '../../platform/pki/certificates.js';
import { explain } from '../../platform/temporal/connect.js';
import { canonical } from '../../tenant/compare.js';
import { API_VERSION, INSTALLATION, Label, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { AUDIT_WORKFLOW } from '../../tenant/operation.js';
import { sha256 } from '../../tenant/read-snapshot.js';
import { prepareTemporal } from '../../tenant/temporal/prepare.js';
import { ensureRunning } from '../../tenant/temporal/start.js';
import { identityOf } from '../clusters/member-clusters.js';
import type { Cluster, ClusterSpec } from '../clusters/schema.js';
import { credentialSettings } from '../credentials/defaults.js';
import { tryIssuer } from '../credentials/issuers.js';
import type { Issuer } from '../credentials/schema.js';
import { installWebhook, parseWebhook } from '../quota/balancer/install-webhook.js';
import { lacksWebhook } from '../quota/client.js';
import { checkVersion, ensureSystemNamespace, layFoundation, managementFoundation } from './foundation.js';

/** Settings for the `local` Cluster. What is left out stays as it is. */
export interface ClusterSettings {
  issuer?: Issuer;
  /** Implies the ClientCA issuer. */
  clientCA?: KeyPair;
  lifetime?: string;
  server?: string;
  allowFrom?: string[];
  deletionBrake?: ClusterSpec['deletionBrake'];
}

/** Named by its certificate, so that another CA changes the Cluster and every tenant gets a new credential. */
function authoritySecret(authority: KeyPair): DataObject & { type: string } {
  try {
    checkAuthority(authority);
  } catch (error) {
    throw new InputError(messageOf(error));
  }
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    type: 'kubernetes.io/tls',
    metadata: {
      name: `client-ca-${sha256(authority.cert).slice(0, 10)}`,
      namespace: SYSTEM_NAMESPACE,
      labels: { [Label.installation]: 'true' },
    },
    data: secretData({ 'tls.crt': authority.cert, 'tls.key': authority.key }),
  };
}

interface WantedCluster {
  live?: Cluster;
  spec: ClusterSpec;
  secret?: DataObject;
}

/** Works out the Cluster and checks it, without a write. */
async function wantedCluster(kube: Kube, settings: ClusterSettings): Promise<WantedCluster> {
  const live = await kube.get<Cluster>('Cluster', LOCAL_CLUSTER);
  const old = live?.spec?.credentials ?? {};
  const secret = settings.clientCA && authoritySecret(settings.clientCA);
  const issuer = settings.issuer ?? (secret ? 'ClientCA' : (old.issuer ?? 'CertificateSigningRequest'));
  const credentials = {
    ...old,
    issuer,
    clientCASecret: secret?.metadata.name ?? (issuer === 'ClientCA' ? old.clientCASecret : undefined),
    lifetime: settings.lifetime ?? old.lifetime,
    // A worker in a pod knows only an address that works inside the cluster, so the installer's is recorded.
    server:
      settings.server ?? (live || !kube.transport.server.startsWith('https:') ? old.server : kube.transport.server),
  };
  if (issuer === 'ClientCA' && !credentials.clientCASecret)
    throw new InputError('The ClientCA issuer needs --client-ca-cert and --client-ca-key.');
  const spec = {
    ...live?.spec,
    credentials,
    ...(settings.deletionBrake && { deletionBrake: settings.deletionBrake }),
    ...(settings.allowFrom && { network: { allowFrom: settings.allowFrom } }),
  };
  toManifests([{ value: { apiVersion: API_VERSION, kind: 'Cluster', metadata: { name: LOCAL_CLUSTER }, spec } }]);
  return { live, spec, secret };
}

/** The issuer is tried before the Cluster is written, so one that doesn't work never reaches a tenant. */
async function installCluster(kube: Kube, { live, spec, secret }: WantedCluster): Promise<Issuer> {
  const stored = secret && (await kube.apply(secret));
  const settings = credentialSettings(spec);
  await tryIssuer(kube, settings).catch(async (error: unknown) => {
    if (stored && stored.metadata.name !== live?.spec?.credentials?.clientCASecret) await kube.delete(stored);
    throw error;
  });
  if (!live)
    await kube.create<Cluster>({ apiVersion: API_VERSION, kind: 'Cluster', metadata: { name: LOCAL_CLUSTER }, spec });
  else if (canonical(live.spec) !== canonical(spec))
    await kube.replace({ ...((await kube.get<Cluster>('Cluster', LOCAL_CLUSTER)) ?? live), spec });

  // A CA's key that we stored doesn't outlive its use.
  const earlier = live?.spec?.credentials?.clientCASecret;
  const unused =
    earlier && earlier !== settings.clientCASecret ? await kube.get('Secret', earlier, SYSTEM_NAMESPACE) : undefined;
  if (unused?.metadata.labels?.[Label.installation]) await kube.delete(unused);
  return settings.issuer;
}

export interface InstallOptions extends ClusterSettings {
  /** Where the API server reaches the workers' quota webhook, or `none`. Left out, it stays as it is. */
  webhook?: string;
  /** The BackupStore to which finished operations are written, or `none`. Left out, it stays as it is. */
  auditStore?: string;
  onProgress?: (line: string) => void;
}

/** The id comes from the cluster's own identity, so that installing again finds the earlier history. */
async function recordInstallation(kube: Kube): Promise<void> {
  const id = (await identityOf(kube))?.replaceAll('-', '').slice(0, 12) ?? '';
  const metadata = { name: INSTALLATION, namespace: SYSTEM_NAMESPACE, labels: { [Label.installation]: 'true' } };
  await kube.create<DataObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { id } }).catch(tolerate(409));
}

/** The chart names the store before anybody can have added it, so one that is missing is only a warning. */
async function setAuditStore(session: Session, auditStore: string | undefined): Promise<string[]> {
  const { kube } = session;
  const live = await kube.get<DataObject>('ConfigMap', INSTALLATION, SYSTEM_NAMESPACE);
  if (live && live.data?.auditStore !== auditStore)
    await kube.patch(live, { data: { auditStore: auditStore ?? null } });
  if (!auditStore) return [];
  await session.onQueue((queue) => ensureRunning(queue, 'store', AUDIT_WORKFLOW));
  const stores = await kube.list('BackupStore');
  return stores.some(({ metadata }) => metadata.name === auditStore)
    ? []
    : [
        `There is no BackupStore "${auditStore}" yet. Operations are written to it once you run "tenantry backupstore add ${auditStore}".`,
      ];
}

/** Prepares the cluster and Temporal, and gives warnings. Safe to repeat, and the way to upgrade. */
export async function install(
  session: Session,
  { onProgress, webhook, auditStore, ...settings }: InstallOptions = {},
): Promise<string[]> {
  const { kube } = session;
  const webhookUrl = webhook === undefined ? undefined : parseWebhook(webhook);
  if (auditStore !== undefined) checkName(auditStore, 'backupstore');
  await checkVersion(kube);
  const installed = await kube.get<DataObject>('ConfigMap', INSTALLATION, SYSTEM_NAMESPACE);
  if (installed?.data?.cluster)
    throw new ConflictError(
      `This cluster is the member "${installed.data.cluster}" of a Tenantry, which keeps it up to date. Check KUBECONFIG.`,
    );
  const cluster = await wantedCluster(kube, settings);
  const warnings = await prepareTemporal(await session.temporal()).catch((error: unknown) => {
    throw explain(error, session.settings);
  });
  onProgress?.(`Temporal namespace ${session.settings.namespace}`);

  await ensureSystemNamespace(kube);
  if (!installed) await recordInstallation(kube);
  warnings.push(...(await layFoundation(kube, managementFoundation())));
  onProgress?.(`Namespace ${SYSTEM_NAMESPACE}, the CRDs, the roles and the admission policies`);

  if (webhookUrl) {
    await installWebhook(kube, webhookUrl);
    onProgress?.(webhookUrl === 'none' ? 'No quota webhook' : `The quota webhook at ${webhookUrl.origin}`);
  }

  if (await lacksWebhook(kube))
    warnings.push(
      "There is no quota webhook, so a request that is larger than its namespace's share of a quota is refused, even if the tenant has room. " +
        'To set one up, install with --webhook https://HOST:PORT and run "tenantry worker --webhook-listen HOST:PORT".',
    );

  if (auditStore !== undefined) {
    warnings.push(...(await setAuditStore(session, auditStore === 'none' ? undefined : auditStore)));
    onProgress?.(auditStore === 'none' ? 'No audit store' : `The audit store ${auditStore}`);
  }

  const issuer = await installCluster(kube, cluster);
  onProgress?.(`Cluster local, with a working ${issuer} issuer`);
  return warnings;
}
