import type { Session } from '../../client/session.js';
import { ConflictError, InputError, NotFoundError } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { identify, withoutManagedFields, type DataObject, type KubeObject } from '../../platform/kube/objects.js';
import { secretTexts } from '../../platform/kube/secret-data.js';
import { checkAuthority } from '../../platform/pki/certificates.js';
import { DNS_LABEL, keysName, Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { isInOrder } from '../../tenant/settled.js';
import type { Deployment } from '../control-plane/hosting/state.js';
import { createKeys, keyTexts, parseKeys, STORAGE_NAME, type Keys } from '../control-plane/keys.js';
import { planeMetadata, secretOf } from '../control-plane/objects.js';
import { DataStores } from '../control-plane/storage/client.js';
import type { DataStoreSpec, StoreCredentials } from '../control-plane/storage/schema.js';
import { importSources, type Import } from './sources.js';

const STORE = { apiVersion: 'kamaji.clastix.io/v1alpha1', kind: 'DataStore', plural: 'datastores' };
const PAUSED = 'kamaji.clastix.io/paused';

interface Reference {
  content?: string;
  secretReference?: { name: string; namespace: string; keyPath: string };
}
type Pair = { certificate?: Reference; privateKey?: Reference } | undefined;

interface KamajiStore extends KubeObject {
  spec: DataStoreSpec & {
    basicAuth?: { username?: Reference; password?: Reference };
    tlsConfig?: { certificateAuthority: Pair; clientCertificate: Pair };
  };
}

interface KamajiPlane extends KubeObject {
  spec: {
    kubernetes: { version: string };
    dataStore?: string;
    dataStoreOverrides?: unknown[];
    writePermissions?: object;
  };
  status?: { storage?: { dataStoreName?: string }; kubernetesResources?: { version?: { version?: string } } };
}

async function entryOf(kube: Kube, namespace: string, name: string, key: string): Promise<string> {
  const text = secretTexts(await kube.get<DataObject>('Secret', name, namespace))[key];
  if (!text)
    throw new ConflictError(`Secret/${namespace}/${name} is missing, or has no ${key}. Nothing was taken over.`);
  return text;
}

async function credentialsOf(kube: Kube, { spec: { basicAuth, tlsConfig } }: KamajiStore): Promise<StoreCredentials> {
  const read = async ({ content, secretReference: place }: Reference = {}): Promise<string | undefined> =>
    content
      ? Buffer.from(content, 'base64').toString()
      : place && entryOf(kube, place.namespace, place.name, place.keyPath);
  return {
    'ca.crt': await read(tlsConfig?.certificateAuthority?.certificate),
    'ca.key': await read(tlsConfig?.certificateAuthority?.privateKey),
    'tls.crt': await read(tlsConfig?.clientCertificate?.certificate),
    'tls.key': await read(tlsConfig?.clientCertificate?.privateKey),
    username: await read(basicAuth?.username),
    password: await read(basicAuth?.password),
  };
}

/** Kamaji must have let go: it would bring its pods back, and drop the data when its object is deleted. */
async function obstaclesTo(kube: Kube, plane: KamajiPlane): Promise<string[]> {
  const { name, namespace = '', annotations = {}, finalizers = [], deletionTimestamp } = plane.metadata;
  const deployment = await kube.get<Deployment>('Deployment', name, namespace);
  const running = plane.status?.kubernetesResources?.version?.version;
  const { dataStore, writePermissions = {} } = plane.spec;
  const kubectl = `kubectl -n ${namespace}`;
  return [
    deletionTimestamp && 'it is being deleted',
    !(PAUSED in annotations) && `pause it: ${kubectl} annotate tcp ${name} ${PAUSED}=true`,
    (deployment?.spec.replicas || deployment?.status?.replicas) &&
      `stop its pods: ${kubectl} scale deployment ${name} --replicas=0`,
    finalizers.some((finalizer) => finalizer.includes('kamaji')) &&
      `keep Kamaji from dropping its data: ${kubectl} patch tcp ${name} --type merge -p '{"metadata":{"finalizers":null}}'`,
    running && running !== plane.spec.kubernetes.version && `it is being upgraded from ${running}; let that finish`,
    // Kamaji does these two by webhooks inside the cluster, which would go on refusing writes.
    dataStore &&
      dataStore !== plane.status?.storage?.dataStoreName &&
      `it is being moved to the DataStore ${dataStore}; let that finish`,
    Object.values(writePermissions).some(Boolean) &&
      'it has writePermissions; have Kamaji lift them before it is paused',
    plane.spec.dataStoreOverrides?.length && 'its data is on several stores (dataStoreOverrides)',
    JSON.stringify(plane.spec).includes('--encryption-provider-config') &&
      "its Secrets are encrypted with a key that isn't Kamaji's",
  ].filter((obstacle): obstacle is string => Boolean(obstacle));
}

async function keysOf(
  kube: Kube,
  { metadata: { name, namespace = '' }, spec }: KamajiPlane,
  store: KamajiStore,
): Promise<Keys> {
  const entry = (suffix: string, key: string): Promise<string> => entryOf(kube, namespace, `${name}-${suffix}`, key);
  const { material } = createKeys(name);
  for (const [suffix, pair] of [
    ['ca', ['ca.crt', 'ca.key']],
    ['front-proxy-ca-certificate', ['front-proxy-ca.crt', 'front-proxy-ca.key']],
    ['sa-certificate', ['sa.pub', 'sa.key']],
  ] as const)
    for (const key of pair) material[key] = await entry(suffix, key);
  checkAuthority({ cert: material['ca.crt'], key: material['ca.key'] });
  const storageName = await entry('datastore-config', 'DB_SCHEMA');
  if (store.spec.driver !== 'etcd') material['storage.password'] = await entry('datastore-config', 'DB_PASSWORD');
  const ownUser = store.spec.driver === 'etcd' || (await entry('datastore-config', 'DB_USER')) === storageName;
  if (!STORAGE_NAME.test(storageName) || storageName === 'root' || !ownUser)
    throw new ConflictError(
      "Its schema's name has more than letters, digits, - and _, or isn't its SQL user's. Nothing was taken over.",
    );
  const record = {
    storageName,
    dataStore: store.metadata.name,
    claimed: true,
    takenOver: spec.kubernetes.version.replace(/^v?/, 'v'),
  };
  return { material: { ...material, 'encryption.plain': 'true' }, record: { version: 1, ...record } };
}

/** Two tenants on one storage would each delete the other's data. */
async function checkUnclaimed(kube: Kube, name: string, { record }: Keys): Promise<boolean> {
  const secrets = await kube.list<DataObject>('Secret', {
    namespace: SYSTEM_NAMESPACE,
    labelSelector: Label.controlPlane,
  });
  const own = secrets.find(({ metadata }) => metadata.name === keysName(name));
  const holder = secrets.find((secret) => {
    const { origin, storageName } = parseKeys(secret)?.record ?? {};
    return (origin ?? storageName) === record.storageName;
  });
  if (holder !== own)
    throw new ConflictError(
      `${identify(holder ?? own ?? { kind: '', metadata: { name } })} is of another control plane, or has this one's storage. Nothing was taken over.`,
    );
  return own !== undefined;
}

/**
 * Copies the CA, the service-account key and the storage's name of a Kamaji control plane, with the caller's own rights,
 * and registers its DataStore. Gives the Tenant to apply. Safe to repeat.
 */
export async function takeOver(session: Session, reference: string, { strict = false } = {}): Promise<Import> {
  const { kube } = session;
  const [namespace = '', name = '', ...rest] = reference.split('/');
  if (rest.length > 0 || ![namespace, name].every((part) => DNS_LABEL.test(part)))
    throw new InputError(`${JSON.stringify(reference.slice(0, 130))} is not NAMESPACE/NAME.`);
  const plane = await kube.get<KamajiPlane>('TenantControlPlane', name, namespace);
  if (!plane) throw new NotFoundError(`There is no TenantControlPlane ${reference}.`);
  const imported = importSources([{ file: identify(plane), value: withoutManagedFields(plane) }], { strict });
  const obstacles = await obstaclesTo(kube, plane);
  if (obstacles.length > 0) throw new ConflictError([`${reference} can't be taken over yet:`, ...obstacles].join('\n'));
  const storeName = plane.status?.storage?.dataStoreName;
  const store = storeName && (await kube.get<KamajiStore>(STORE, storeName));
  if (!store) throw new ConflictError(`${reference} has no DataStore, and so no cluster to take over.`);
  const keys = await keysOf(kube, plane, store);
  const tenant = await session.find(name);
  if (tenant && !tenant.spec?.controlPlane?.takeOver)
    throw new ConflictError(`There is a tenant "${name}" already. Nothing was taken over.`);
  const done = await checkUnclaimed(kube, name, keys);

  const stores = new DataStores(session);
  const spec = {
    driver: store.spec.driver,
    endpoints: store.spec.endpoints.slice(0, store.spec.driver === 'etcd' ? undefined : 1),
  };
  const ours = (await stores.list()).find(({ metadata }) => metadata.name === storeName);
  if (ours && ours.spec.endpoints.join() !== spec.endpoints.join())
    throw new ConflictError(`Our DataStore "${storeName}" has other endpoints than Kamaji's. Nothing was taken over.`);
  if (!ours || !isInOrder(ours))
    await stores.wait(
      await stores.add(storeName, { spec: { ...ours?.spec, ...spec }, credentials: await credentialsOf(kube, store) }),
    );
  const metadata = planeMetadata(name, keysName(name), {
    namespace: SYSTEM_NAMESPACE,
    labels: { [Label.dataStore]: storeName },
  });
  if (!done) await kube.create(secretOf(metadata, keyTexts(keys)));
  return { ...imported, notes: imported.notes.filter(({ path }) => path) };
}
