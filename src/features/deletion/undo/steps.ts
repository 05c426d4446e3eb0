import type { StepContext } from '../../../activities/context.js';
import { recordEvent } from '../../../activities/events.js';
import { changeOf } from '../../../activities/planners.js';
import { tolerate } from '../../../platform/kube/errors.js';
import type { Kube } from '../../../platform/kube/kube.js';
import { type DataObject, type KubeObject } from '../../../platform/kube/objects.js';
import { Superseded, waitingFor } from '../../../platform/temporal/failures.js';
import { deleter } from '../../../tenant/actor.js';
import { resolveSpec } from '../../../tenant/defaults.js';
import { DamagedInventory, parseInventory, type Inventory } from '../../../tenant/inventory/schema.js';
import { Annotation, API_VERSION, FINALIZER, inventoryName, SYSTEM_NAMESPACE } from '../../../tenant/names.js';
import { onMemberCluster, type TenantOnCluster } from '../../../tenant/on-cluster.js';
import type { StepResult } from '../../../tenant/operation.js';
import { hasFinalizer } from '../../../tenant/request.js';
import type { Tenant } from '../../../tenant/schema.js';
import { deletionStatus } from '../../../tenant/status/report.js';
import { hasCurrentPolicies } from '../../approvals/coverage.js';
import { isApproved, policiesOf } from '../../approvals/state.js';
import { awaitedClass } from '../../classes/state.js';
import { awaitClass } from '../../classes/steps.js';
import { withRecorded } from '../../history/changes.js';
import { notify } from '../../hooks/notices.js';
import { passesBrake } from '../brake.js';
import { deletionSubject, graceEnd, holdOf, isConfirmed, isFinal, restoreDue } from '../state.js';

function needsBrake(tenant: TenantOnCluster): boolean {
  return !resolveSpec(tenant).retain && !isConfirmed(tenant) && deleter(tenant).source === 'unknown';
}

/** Whether anything may yet keep a deletion from going ahead. */
export function isReversible(tenant: TenantOnCluster, now: Date): boolean {
  return (
    !isFinal(tenant) &&
    (onMemberCluster(tenant) ||
      restoreDue(tenant) ||
      graceEnd(tenant, now) !== undefined ||
      needsBrake(tenant) ||
      policiesOf(tenant, 'delete').length > 0 ||
      awaitedClass(tenant) !== undefined)
  );
}

/** The management cluster's run decides when a deletion is final. If that takes a while, a member cluster's run ends meanwhile. */
async function holdOnMemberCluster(context: StepContext, now: Date): Promise<Pick<StepResult, 'hold'>> {
  const message = 'access has ended; its data is held';
  await context.settle(async () => {
    context.forget();
    const tenant = await context.tenant();
    return tenant.status?.deletion ? [] : [tenant];
  });
  await context.writeStatus((live) =>
    isFinal(live) ? (live.status ?? {}) : deletionStatus(live, undefined, now, message),
  );
  return isFinal(await context.tenant()) ? {} : { hold: { message } };
}

async function hasAnything(context: StepContext): Promise<boolean> {
  const { owned, inventory } = await context.snapshot();
  return owned.length > 0 || inventory.clusters !== undefined || inventory.storageName !== undefined;
}

/**
 * Says how long the workflow is to wait, or else makes the deletion final. That write and a request to restore are both
 * made to the Tenant, so exactly one of them comes first.
 */
export function holdData(context: StepContext): Promise<Pick<StepResult, 'hold'>> {
  return context.racing(async () => {
    const tenant = await context.tenant();
    if (!tenant.metadata.deletionTimestamp || restoreDue(tenant))
      throw new Superseded("the Tenant doesn't ask for this");
    if (isFinal(tenant)) return {};
    const now = new Date();
    if (onMemberCluster(tenant)) return holdOnMemberCluster(context, now);
    // Its class may be what says to keep its data. One that never got anything has none.
    if (awaitedClass(tenant) && (await hasAnything(context))) await awaitClass(context);
    const braked =
      needsBrake(tenant) && (tenant.status?.deletion?.braked ?? !(await passesBrake(context.kube, tenant)));
    const end = graceEnd(tenant, now);
    const waitsForPerson = braked || !isApproved(tenant, deletionSubject(tenant));
    if (!waitsForPerson && !end) {
      if (!(await hasCurrentPolicies(context.kube, tenant.stored))) throw new Superseded('its policies have changed');
      await context.writeStatus((live) => deletionStatus(live, { final: true }, now));
      return {};
    }
    const deletion = { braked, heldUntil: end?.toISOString() };
    const message =
      (waitsForPerson && holdOf({ ...tenant, status: { deletion } }, now)) ||
      `access has ended; it can be restored until ${deletion.heldUntil}`;
    await recordEvent(context, braked ? 'Warning' : 'Normal', 'Held', message);
    await notify(context, 'Held', { message, occasion: '' });
    await context.writeStatus((live) => deletionStatus(live, deletion, now, message));
    context.forget();
    return { hold: { message, ms: waitsForPerson || !end ? undefined : Math.max(1, end.getTime() - Date.now()) } };
  });
}

/** The admission policy refuses to delete a protected tenant. This holds one that was deleted all the same. */
export async function checkDeletion(context: StepContext): Promise<void> {
  if (resolveSpec(await context.tenant()).protected) throw waitingFor(['spec.deletion.protected to be set to false']);
  const now = new Date();
  await context.writeStatus((tenant) => {
    const waits = context.operation.reversible === true || isReversible(tenant, now);
    return withRecorded(
      deletionStatus(tenant, waits ? tenant.status?.deletion : { final: true }, now),
      tenant,
      context.operation,
    );
  });
}

export function savedTenant(record: DataObject | undefined): Inventory['restoring'] {
  try {
    return parseInventory(record).restoring;
  } catch (error) {
    if (error instanceof DamagedInventory) return undefined;
    throw error;
  }
}

export async function readSavedTenant(kube: Kube, name: string): Promise<Inventory['restoring']> {
  return savedTenant(await kube.get<DataObject>('ConfigMap', inventoryName(name), SYSTEM_NAMESPACE));
}

/** Kubernetes can't take a deletion back, so the Tenant is made again from the inventory. Its first step drops that copy. */
export function recreateTenant(context: StepContext): Promise<void> {
  const { kube, operation } = context;
  const { tenant: name, uid } = operation;
  const create = (object: KubeObject & { spec: unknown }): Promise<unknown> =>
    context.recorder.record(changeOf({ action: 'created', object, detail: 'from the saved spec' }), () =>
      kube.create(object),
    );
  return context.racing(async () => {
    const [old] = await context.settle(async () => {
      const live = await kube.get<Tenant>('Tenant', name);
      return live?.metadata.uid === uid ? [live] : [];
    });
    if (old && hasFinalizer(old)) throw new Superseded('the Tenant is still held');
    if (old)
      throw waitingFor([
        `the finalizers of the deleted Tenant to be released (${old.metadata.finalizers?.join(', ')})`,
      ]);
    const saved = await readSavedTenant(kube, name);
    if (saved?.uid !== uid) return;
    for (const { spec, ...metadata } of saved.roles ?? []) {
      await create({ apiVersion: API_VERSION, kind: 'TenantRole', metadata, spec }).catch(tolerate(409));
    }
    // Somebody else, a GitOps tool perhaps, may have been quicker.
    if (await kube.get('Tenant', name)) return;
    const metadata = {
      name,
      labels: saved.labels,
      annotations: { ...saved.annotations, [Annotation.restoredFrom]: uid },
      finalizers: [FINALIZER],
    };
    await create({ apiVersion: API_VERSION, kind: 'Tenant', metadata, spec: saved.spec });
  });
}
