import { customResourceDefinition } from '../../kinds/crds.js';
import { messageOf } from '../../platform/errors.js';
import { isFields } from '../../platform/json.js';
import { ApiError } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { identify, type KubeObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { readCluster } from '../../tenant/intent.js';
import { API_VERSION, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { specOf } from '../classes/state.js';
import { credentialSettings } from '../credentials/defaults.js';
import { tryIssuer } from '../credentials/issuers.js';
import { WEBHOOK_TRIAL } from '../history/webhook.js';
import { managementFoundation } from '../install/foundation.js';
import { pathFor, readWebhook, webhookConfiguration } from '../quota/balancer/install-webhook.js';
import { WEBHOOK_NAME } from '../quota/state.js';
import { INSTALL_AGAIN, Skipped, type Check, type Fault } from './check.js';
import { may } from '../../platform/kube/access-review.js';

const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);

/** What the API server fills into a policy, a binding or a webhook. */
const DEFAULTS: Partial<Record<string, unknown>> = { matchPolicy: 'Equivalent', failurePolicy: 'Fail', scope: '*' };

const isDefault = (value: unknown, key: string): boolean =>
  isEmpty(value) ||
  DEFAULTS[key] === value ||
  (isFields(value) && Object.entries(value).every(([name, field]) => isDefault(field, name)));

/** The API server adds defaults, and drops what is empty. With `exactly`, nothing else may have been added. */
function holds(live: unknown, wanted: unknown, exactly: boolean): boolean {
  if (live === undefined || live === null || wanted === undefined) return isEmpty(wanted);
  if (Array.isArray(wanted))
    return (
      Array.isArray(live) &&
      live.length === wanted.length &&
      wanted.every((item, index) => holds(live[index], item, exactly))
    );
  if (!isFields(wanted) || !isFields(live)) return live === wanted;
  const added = exactly ? Object.entries(live).filter(([key]) => wanted[key] === undefined) : [];
  return (
    Object.entries(wanted).every(([key, value]) => holds(live[key], value, exactly)) &&
    added.every(([key, value]) => isDefault(value, key))
  );
}

export async function differing(kube: Kube, objects: KubeObject[], remedy = INSTALL_AGAIN): Promise<Fault[]> {
  const faults = await inParallel(objects, async ({ apiVersion, kind, metadata, ...wanted }): Promise<Fault[]> => {
    const [live, name] = [await kube.get(kind, metadata.name), identify({ kind, metadata })];
    if (!live || live.metadata.deletionTimestamp) return [[`${name} is ${live ? 'being deleted' : 'missing'}`, remedy]];
    if (!holds(live, wanted, false)) return [[`${name} is not as this version installs it`, remedy]];
    // An added selector or condition switches a guard off, and installing again leaves what others have added.
    const isExact =
      !kind.startsWith('Validating') ||
      Object.entries(wanted).every(([key, value]) => holds(Reflect.get(live, key), value, true));
    return isExact
      ? []
      : [[`${name} has fields that Tenantry didn't set, which may narrow what it covers`, `Delete it. ${remedy}`]];
  });
  return faults.flat();
}

export const definitions: Check = {
  name: 'CRDs',
  well: "they are this version's",
  remedy: INSTALL_AGAIN,
  run: ({ session }) =>
    differing(
      session.kube,
      managementFoundation().kinds.map((kind) => customResourceDefinition(kind)),
    ),
};

export const policies: Check = {
  name: 'Policies',
  well: "the admission policies and roles are this version's",
  remedy: INSTALL_AGAIN,
  run: ({ session }) => differing(session.kube, [...managementFoundation().policies, ...managementFoundation().roles]),
};

async function isReached(kube: Kube): Promise<boolean> {
  const metadata = { name: 'doctor-trial', annotations: { [WEBHOOK_TRIAL.annotation]: 'true' } };
  try {
    await kube.with({ dryRun: true }).create({ apiVersion: API_VERSION, kind: 'Tenant', metadata });
    return false;
  } catch (error) {
    if (error instanceof ApiError && error.message.includes(WEBHOOK_TRIAL.answer)) return true;
    throw error;
  }
}

export const webhook: Check = {
  name: 'Webhook',
  well: 'the API server reaches it',
  remedy: INSTALL_AGAIN,
  async run({ session: { kube }, tenants }) {
    const again = 'Run "tenantry install --webhook URL".';
    if (!(await kube.get('ValidatingWebhookConfiguration', WEBHOOK_NAME))) {
      if ((await tenants()).some((tenant) => specOf(tenant).quota))
        return [
          [
            "there is none, so a request that is larger than its namespace's share of a quota is refused, and changes by kubectl have no authenticated author",
            again,
          ],
        ];
      throw new Skipped('none is installed');
    }
    const identity = await readWebhook(kube);
    if (!identity) return [['its certificate is missing', again]];
    const wanted = webhookConfiguration(new URL(identity.origin), pathFor(identity, LOCAL_CLUSTER), btoa(identity.ca));
    const unreached: Fault = [
      `the API server doesn't reach it at ${identity.origin}`,
      'Run a worker with --webhook-listen at that address, and open the way from the API server to it.',
    ];
    return [...(await differing(kube, [wanted], again)), ...((await isReached(kube)) ? [] : [unreached])];
  },
};

export const issuer: Check = {
  name: 'Issuer',
  well: 'the API server accepts a credential from it',
  remedy: INSTALL_AGAIN,
  async run({ session: { kube } }) {
    const cluster = await readCluster(kube, LOCAL_CLUSTER);
    if (!cluster) return [[`Cluster/${LOCAL_CLUSTER} is missing`, INSTALL_AGAIN]];
    if (!(await may(kube, { verb: 'create', resource: 'secrets', namespace: SYSTEM_NAMESPACE })))
      throw new Skipped('issuing a credential takes an administrator');
    return tryIssuer(kube, credentialSettings(cluster.spec)).then(
      () => [],
      (error: unknown) => [[messageOf(error), 'Mend that, or choose another with "tenantry install --issuer".']],
    );
  },
};
