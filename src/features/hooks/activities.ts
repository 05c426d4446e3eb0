import { Context } from '@temporalio/activity';
import { createEvent } from '../../activities/events.js';
import { reportState } from '../../activities/report-state.js';
import { Waiting } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import type { Queue } from '../../platform/temporal/connect.js';
import { NotYet } from '../../platform/temporal/failures.js';
import { DamagedInventory } from '../../tenant/inventory/schema.js';
import { Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { NOTICE_WORKFLOW } from '../../tenant/operation.js';
import { ensureRunning } from '../../tenant/temporal/start.js';
import { readHooks } from './due.js';
import { post, readSigners, type Outcome } from './http.js';
import { readHookInventory } from './inventory.js';
import { cycleFault, needsOf, orderOf } from './order.js';
import type { HookEvent } from './payloads.js';
import { entryOf, turnsOf } from './plan.js';
import type { Hook, HttpTarget } from './schema.js';
import { LIMITS } from './state.js';
import { inTurn, pauseAfter } from './turns.js';

/** Whether the tenant's inventory lists hooks, and whether it has calls to make. With no Tenant, only removals count. */
export async function readOwedCalls(
  kube: Kube,
  tenant: string,
): Promise<{ listed: boolean; owed: boolean; removedUid?: string }> {
  // One that is damaged is for the step to report.
  const { inventory, object } = await readHookInventory(kube, tenant).catch((error: unknown) => {
    if (error instanceof DamagedInventory) return { inventory: undefined, object: true };
    throw error;
  });
  const entries = turnsOf(inventory).flatMap(({ name }) => entryOf(inventory, name) ?? []);
  return {
    listed: object !== undefined,
    owed: entries.length > 0,
    removedUid: entries.find(({ state }) => state === 'removing')?.uid,
  };
}

/** Reports whether a Hook can be called, and waits while its Secret is what it lacks. */
export async function checkHook(kube: Kube, name: string): Promise<void> {
  const hooks = await readHooks(kube);
  const hook = hooks.find(({ metadata }) => metadata.name === name);
  if (!hook) return;
  const order = orderOf(hooks.filter(({ spec }) => !spec.events));
  const missing = hook.spec.after?.find((other) => !order.some((one) => one.name === other));
  const unsigned =
    hook.spec.http &&
    (await readSigners(kube, hook.spec.http).then(
      () => undefined,
      (error: unknown) => (error instanceof Waiting ? error : Promise.reject(error as Error)),
    ));
  const fault =
    cycleFault(name, order) ??
    (missing && `it comes after "${missing}", which doesn't exist or has events`) ??
    unsigned?.message;
  const status: Hook['status'] = { needs: needsOf(name, order) };
  await reportState(kube, hook, status, fault ? 'Invalid' : 'Ready', fault ?? 'it can be called');
  if (unsigned) throw unsigned;
}

/** Delivers one event. It is given up once its Hook is gone, refuses it, or has failed for days. */
export async function sendNotice(kube: Kube, name: string): Promise<void> {
  const notice = await kube.get<DataObject>('ConfigMap', name, SYSTEM_NAMESPACE);
  if (notice?.metadata.labels?.[Label.owed] !== 'notice' || !notice.data?.hook) return;
  const hook = await kube.get<Hook>('Hook', notice.data.hook);
  const target = hook?.spec.events && hook.spec.http;
  const event = JSON.parse(notice.data.event ?? '') as HookEvent;
  const send = async (to: HttpTarget): Promise<Outcome> => {
    const signers = await readSigners(kube, to);
    const [id, contentType] = [`msg_${event.id}`, 'application/cloudevents+json'];
    return post({
      target: to,
      signers,
      id,
      body: event,
      contentType,
      began: Date.now(),
      signal: kube.settings.signal,
      ignoresBody: true,
    });
  };
  if (target) {
    const {
      outcome,
      message = '',
      retryAfterMs,
    }: Outcome = Date.now() - Date.parse(event.time) > LIMITS.noticeMs
      ? { outcome: 'Failed', message: 'it failed for three days' }
      : await inTurn(hook.metadata.name, () => send(target));
    if (outcome === 'Retrying')
      throw new NotYet(message, retryAfterMs ?? pauseAfter(Context.current().info.attempt), false);
    if (outcome === 'Failed')
      await createEvent(kube, {
        about: { kind: hook.kind, name: hook.metadata.name, uid: hook.metadata.uid },
        occasion: event.id,
        type: 'Warning',
        reason: 'NotDelivered',
        message: `${event.data.event} of the tenant "${event.subject}" is given up: ${message}`,
      });
  }
  await kube.delete(notice);
}

/** For the sweep: starts the workflows that owe a hook something, in case Temporal has lost them. */
export async function wakeOwing(kube: Kube, queue: Queue): Promise<boolean[]> {
  const owing = await kube.list('ConfigMap', {
    namespace: SYSTEM_NAMESPACE,
    labelSelector: Label.owed,
    metadataOnly: true,
  });
  return inParallel(owing, ({ metadata: { name, labels } }) =>
    labels?.[Label.owed] === 'notice'
      ? ensureRunning(queue, name, NOTICE_WORKFLOW)
      : ensureRunning(queue, name.split('.')[0] ?? ''),
  );
}
