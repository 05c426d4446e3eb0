import type { StepContext } from '../../activities/context.js';
import { recordEvent } from '../../activities/events.js';
import { changeOf } from '../../activities/planners.js';
import type { Change } from '../../platform/change-set.js';
import { tolerate } from '../../platform/kube/errors.js';
import { identify, type KubeObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { Superseded } from '../../platform/temporal/failures.js';
import { readRoles } from '../../tenant/intent.js';
import { endOnCluster } from '../../tenant/inventory/steps.js';
import { claimsNamespace, FINALIZER } from '../../tenant/names.js';
import { hasFinalizer, revisionOf } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { dropNotes } from '../history/webhook.js';
import { notify } from '../hooks/notices.js';
import { untied } from '../roles/plan.js';

function release({ kube }: StepContext, object: KubeObject): Promise<unknown> {
  return kube.patchMetadata(object, {
    finalizers: object.metadata.finalizers?.filter((finalizer) => finalizer !== FINALIZER),
  });
}

async function patchEach<T extends KubeObject>(
  { recorder }: StepContext,
  objects: T[],
  detail: string,
  patch: (object: T) => Promise<unknown>,
): Promise<void> {
  const patchOf = (object: T): Change => changeOf({ action: 'configured', object, detail });
  await recorder.announce(objects.map(patchOf));
  await inParallel(objects, (object) => recorder.record(patchOf(object), () => patch(object)));
}

/** With no Tenant, nothing would ever release them, and their own CRD couldn't go. */
async function releaseClaims(context: StepContext): Promise<void> {
  const claims = await context.kube
    .list('NamespaceClaim', { namespace: claimsNamespace(context.operation.tenant) })
    .catch(tolerate(404));
  await patchEach(context, claims?.filter(hasFinalizer) ?? [], '-finalizer', (claim) => release(context, claim));
}

/** Kubernetes would delete the tenant's roles with it, although the tenant is to come back. */
async function untieRoles(context: StepContext): Promise<void> {
  const { kube, operation } = context;
  const own = (await readRoles(kube)).filter(({ metadata }) =>
    metadata.ownerReferences?.some(({ uid }) => uid === operation.uid),
  );
  await patchEach(context, own, '-ownerReference', (role) => kube.patchMetadata(role, untied(role)));
}

/** Removes our finalizer and no other. A Tenant that is gone means that an earlier attempt got through. */
export async function releaseFinalizer(context: StepContext): Promise<void> {
  if (context.operation.cluster) return endOnCluster(context);
  const { tenant: name, uid, revision, detach, kind } = context.operation;
  const message = detach ? 'the Tenant CRD was deleted, so everything is kept' : '-finalizer';
  const change: Change = {
    action: 'deleted',
    object: identify({ kind: 'Tenant', metadata: { name } }),
    detail: message,
  };
  await context.racing(async () => {
    const tenant = await context.kube.get<Tenant>('Tenant', name);
    if (tenant?.metadata.uid !== uid || !hasFinalizer(tenant)) return;
    if (revisionOf(tenant) !== revision || !tenant.metadata.deletionTimestamp)
      throw new Superseded('the Tenant has changed');
    await context.recorder.announce([change]);
    if (detach) await releaseClaims(context);
    if (detach || kind === 'restore') await untieRoles(context);
    const [reason, text] =
      kind === 'restore'
        ? ['Restoring', 'The Tenant is about to be made again']
        : ['Deleted', 'The tenant is finalized'];
    await recordEvent(context, 'Normal', detach ? 'Detached' : reason, detach ? message : text);
    if (kind === 'finalize') await notify(context, 'Deleted', { message: text, occasion: '' });
    await dropNotes(context.kube, name);
    await release(context, tenant);
  });
  context.changes.changes.push(change);
  context.forget();
}
