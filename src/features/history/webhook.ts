import type { AdmissionRequest } from '../../platform/kube/admission-request.js';
import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { restartOnRace } from '../../platform/rbac/index.js';
import { Annotation, GROUP, Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { onManagementCluster } from '../../tenant/per-cluster.js';
import { annotatedRequest, REQUEST_ANNOTATIONS } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { isSettled } from '../../tenant/settled.js';
import { askDigest, authorsName, notesIn, type Note } from './authors.js';
import { manifestKey, recordDue } from './due.js';

const MOST_NOTES = 500;
/** Long enough for a member cluster's operation to find its author too. */
const KEPT_MS = 600_000;
const OWN = [Annotation.request, Annotation.actor] as string[];

const [now, old] = ['object', 'oldObject'].map((side) => `${side}.metadata.?annotations.orValue({})`);
const theirs = (test: string): string => `k, k in ${JSON.stringify(OWN)} || ${test}`;

/** Any write that asks something, but for a create by our own client, which names its user itself. */
export const AUTHOR_MATCHING = {
  rules: [
    {
      operations: ['CREATE', 'UPDATE', 'DELETE'],
      apiGroups: [GROUP],
      apiVersions: ['*'],
      resources: ['tenants'],
      scope: 'Cluster',
    },
  ],
  namespaceSelector: {},
  timeoutSeconds: 2,
  matchConditions: [
    {
      name: 'asks-something',
      expression: [
        "request.operation == 'DELETE' ? !has(oldObject.metadata.deletionTimestamp) :",
        `request.operation == 'CREATE' ? !('${Annotation.request}' in ${now}) :`,
        'object.metadata.generation != oldObject.metadata.generation ||',
        'object.metadata.?labels.orValue({}) != oldObject.metadata.?labels.orValue({}) ||',
        `!${now}.all(${theirs(`(k in ${old} && ${old}[k] == ${now}[k])`)}) || !${old}.all(${theirs(`k in ${now}`)})`,
      ].join(' '),
    },
  ],
};

/** The webhook refuses a dry run that has this annotation, in these words. That shows that the API server reaches it. */
export const WEBHOOK_TRIAL = { annotation: `${GROUP}/webhook-trial`, answer: 'the webhook was reached' };

function notesFor(user: string, before: Tenant | undefined, after: Tenant | undefined): Note[] {
  const { uid = '', generation = 0 } = (after ?? before)?.metadata ?? {};
  const from = before ? manifestKey(before) : '';
  const common = { uid, at: Date.now(), version: Number(before?.metadata.resourceVersion ?? 0) };
  const asked = REQUEST_ANNOTATIONS.filter(
    (key) => after && !OWN.includes(key) && before?.metadata.annotations?.[key] !== after.metadata.annotations?.[key],
  );
  const own: Note = {
    ...common,
    user,
    from,
    to: manifestKey((after ?? before) as Tenant, after ? generation : generation + 1),
    deletes: !after || undefined,
    asks: Object.fromEntries(asked.map((key) => [key, askDigest(after?.metadata.annotations?.[key])])),
  };
  if (own.from === own.to && asked.length === 0) return [];
  // Our client's create, if no worker has taken it yet.
  const created = before && !before.status && before.metadata.generation === 1 && annotatedRequest(before);
  return created && created.action === 'apply' ? [{ ...common, user: created.actor, from: '', to: from }, own] : [own];
}

/** Writes down who changes or deletes a Tenant, before the API server does it. It refuses no real request. */
export async function noteAuthor(cluster: Kube, request: AdmissionRequest): Promise<string | undefined> {
  // A revocation may be waiting for this, so it doesn't queue behind the worker's other requests.
  const kube = cluster.with({ throttle: undefined });
  const [before, after] = [request.oldObject, request.object].map((one) => (one ?? undefined) as Tenant | undefined);
  if (request.dryRun) return after?.metadata.annotations?.[WEBHOOK_TRIAL.annotation] && WEBHOOK_TRIAL.answer;
  const added = kube.settings.member ? [] : notesFor(request.userInfo?.username ?? '', before, after);
  if (!added[0]) return undefined;
  const name = authorsName((after ?? before)?.metadata.name ?? '');
  const recorded = Number((before && onManagementCluster(before).status?.recorded?.resourceVersion) ?? 0);
  const isNeeded = ({ uid, at, version }: Note): boolean =>
    Date.now() - at < KEPT_MS || (uid === before?.metadata.uid && version >= recorded);
  await restartOnRace(async () => {
    const live = await kube.get<DataObject>('ConfigMap', name, SYSTEM_NAMESPACE);
    const kept = notesIn(live).filter(isNeeded);
    const fresh = added.filter(
      ({ from, uid }, index) => index === added.length - 1 || !kept.some((one) => one.uid === uid && one.from === from),
    );
    const data = { notes: JSON.stringify([...kept, ...fresh].slice(-MOST_NOTES)) };
    const metadata = { name, namespace: SYSTEM_NAMESPACE, labels: { [Label.authors]: 'true' } };
    await (live
      ? kube.replace({ ...live, data })
      : kube.create<DataObject>({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data }));
  });
  return undefined;
}

export async function readNotes(management: Kube, tenant: string): Promise<Note[]> {
  return notesIn(await management.get<DataObject>('ConfigMap', authorsName(tenant), SYSTEM_NAMESPACE));
}

export async function dropNotes(management: Kube, tenant: string): Promise<void> {
  const record = await management.get('ConfigMap', authorsName(tenant), SYSTEM_NAMESPACE);
  if (record) await management.delete(record);
}

/** Deletes the notes of tenants that are gone, or whose history has them all. */
export async function pruneNotes(kube: Kube, tenants: Map<string, Tenant>): Promise<void> {
  const records = await kube.list<DataObject>('ConfigMap', {
    namespace: SYSTEM_NAMESPACE,
    labelSelector: Label.authors,
  });
  const spent = records.filter((record) => {
    const tenant = tenants.get(record.metadata.name.split('.')[0] ?? '');
    const isOld = notesIn(record).every(({ at }) => Date.now() - at > KEPT_MS);
    return isOld && (!tenant || (isSettled(tenant) && !recordDue(onManagementCluster(tenant))));
  });
  await inParallel(spent, (record) => kube.delete(record).catch(tolerate(409)));
}
