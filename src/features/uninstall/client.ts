import type { Session } from '../../client/session.js';
import { customResourceDefinition } from '../../kinds/crds.js';
import type { OwnKind } from '../../kinds/index.js';
import { ConflictError, messageOf, UnavailableError, UserError } from '../../platform/errors.js';
import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { identify, type DataObject, type KubeObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { poll } from '../../platform/poll.js';
import { Grpc, hasCode, promptly, type Queue } from '../../platform/temporal/connect.js';
import { notInstalled } from '../../tenant/installation.js';
import { FINALIZER, INSTALLATION, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { sweepIdOf } from '../../tenant/operation.js';
import { hasFinalizer } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { workerAnswers } from '../../tenant/temporal/start.js';
import { syncSchedules } from '../control-plane/maintenance/activities.js';
import { managementFoundation, memberFoundation, type Foundation } from '../install/foundation.js';
import { registerWebhook } from '../quota/balancer/install-webhook.js';

export interface UninstallOptions {
  /** Hears which tenants there are before anything is removed, and throws to stop there. */
  confirm?: (tenants: Tenant[]) => void | Promise<void>;
  /** For when Temporal is gone. Nothing then shows whether a worker is still running. */
  withoutTemporal?: boolean;
  onProgress?: (line: string) => void;
}

const RELEASE_MS = 120_000;

const remove = (kube: Kube, { apiVersion, kind, metadata: { name } }: KubeObject): Promise<unknown> =>
  kube.delete({ apiVersion, kind, metadata: { name } });

/** The CRD goes first. While that is being deleted, no worker takes the deletion of one of its objects for a request. */
async function removeKind(kube: Kube, kind: OwnKind): Promise<void> {
  const definition = customResourceDefinition(kind);
  await remove(kube, definition);
  let left: KubeObject[] = [];
  const isGone = async (): Promise<boolean> => {
    if (!(await kube.get(definition.kind, definition.metadata.name))) return true;
    left = (await kube.list(kind).catch(tolerate(404))) ?? [];
    // A policy that guards the finalizer stays in force for a moment after its deletion.
    await inParallel(left.filter(hasFinalizer), (object) =>
      kube
        .patchMetadata(object, { finalizers: object.metadata.finalizers?.filter((one) => one !== FINALIZER) })
        .catch(tolerate(403, 404, 409, 422)),
    );
    return false;
  };
  if (!(await poll(isGone, { forMs: RELEASE_MS, maxPauseMs: 1000 })))
    throw new UserError(
      `The CRD ${definition.metadata.name} still waits for ${left.slice(0, 5).map(identify).join(', ')}. Remove others' finalizers from those, and uninstall again.`,
    );
}

/** The roles that tenants' bindings refer to stay. */
async function removeFoundation(kube: Kube, { kinds, policies, roles }: Foundation): Promise<void> {
  const kept = memberFoundation().roles.map(({ metadata }) => metadata.name);
  await registerWebhook(kube, undefined);
  // Bindings first: one whose policy or parameters are gone could refuse requests.
  for (const kind of ['ValidatingAdmissionPolicyBinding', 'ValidatingAdmissionPolicy'])
    await inParallel(
      policies.filter((one) => one.kind === kind),
      (policy) => remove(kube, policy),
    );
  const [first = 'Tenant', ...others] = kinds.toReversed();
  await removeKind(kube, first);
  await inParallel(others, (kind) => removeKind(kube, kind));
  await inParallel(
    roles.filter(({ metadata }) => !kept.includes(metadata.name)),
    (role) => remove(kube, role),
  );
}

async function removeSchedules(queue: Queue, tenants: Tenant[]): Promise<void> {
  const { client, taskQueue } = queue;
  await inParallel(
    tenants.filter(({ status }) => status?.controlPlane),
    ({ metadata }) => syncSchedules(queue, metadata.name, undefined),
  );
  await promptly(client, () =>
    client.workflowService.deleteSchedule({ namespace: client.options.namespace, scheduleId: sweepIdOf(taskQueue) }),
  ).catch((error: unknown) => {
    if (!hasCode(error, Grpc.notFound)) throw error;
  });
}

/** Safe to repeat. It leaves tenantry-system, whose records let a later installation take the tenants back. */
export async function uninstall(
  session: Session,
  { confirm, withoutTemporal, onProgress }: UninstallOptions = {},
): Promise<string[]> {
  const { kube } = session;
  const installed = await kube.get<DataObject>('ConfigMap', INSTALLATION, SYSTEM_NAMESPACE);
  if (!installed) throw notInstalled(kube);
  if (installed.data?.cluster)
    throw new ConflictError(
      `This cluster is the member "${installed.data.cluster}" of a Tenantry. Remove it there, with "tenantry cluster remove".`,
    );
  const listed = async <T extends KubeObject>(kind: OwnKind): Promise<T[]> =>
    (await kube.list<T>(kind).catch(tolerate(404))) ?? [];
  const tenants = await listed<Tenant>('Tenant');
  await confirm?.(tenants);

  const warnings: string[] = [];
  const warn =
    (what: string) =>
    (error: unknown): undefined =>
      void warnings.push(`${what}: ${messageOf(error)}`);
  if (!withoutTemporal) {
    const running = await session.onQueue(workerAnswers).catch((error: unknown) => {
      throw new UnavailableError(
        `${messageOf(error)} If Temporal is gone and the workers are stopped, add --without-temporal.`,
      );
    });
    if (running)
      throw new ConflictError(
        'A worker is running, and would put back some of what is removed. Stop the workers first, for instance with "helm uninstall".',
      );
    await session.onQueue((queue) => removeSchedules(queue, tenants));
    onProgress?.("Temporal's Schedules");
  }
  for (const {
    metadata: { name },
  } of await listed('Cluster')) {
    if (name === LOCAL_CLUSTER) continue;
    await removeFoundation(await (await session.members()).get(name), memberFoundation()).then(
      () => onProgress?.(`The CRD, the admission policies and the webhook on ${name}`),
      warn(`The admission policies stay on ${name}`),
    );
  }
  await removeFoundation(kube, managementFoundation());
  onProgress?.('The CRDs, the admission policies, the webhook and the roles for staff');
  return warnings;
}
