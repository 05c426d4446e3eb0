import { FINALIZER } from '../model/names.js';
import { identify } from '../model/objects.js';
import { hasFinalizer, revisionOf } from '../model/request.js';
import { recordEvent } from './events.js';
import { Superseded } from './failures.js';
import type { Pass } from './pass.js';
import type { Tenant } from '../model/tenant.js';

/** Removes our finalizer and no other. A Tenant that is gone means that an earlier attempt got through. */
export async function releaseFinalizer(pass: Pass): Promise<void> {
  const { tenant: name, uid, revision, detach } = pass.operation;
  const message = detach ? 'the Tenant CRD was deleted, so everything is kept' : '-finalizer';
  await pass.racing(async () => {
    const tenant = await pass.kube.get<Tenant>('Tenant', name);
    if (tenant?.metadata.uid !== uid || !hasFinalizer(tenant)) return;
    if (revisionOf(tenant) !== revision || !tenant.metadata.deletionTimestamp)
      throw new Superseded('the Tenant has changed');
    await recordEvent(pass, 'Normal', detach ? 'Detached' : 'Deleted', detach ? message : 'The tenant is finalized');
    await pass.kube.patchMetadata(tenant, {
      finalizers: tenant.metadata.finalizers?.filter((finalizer) => finalizer !== FINALIZER),
    });
  });
  pass.changes.changes.push({
    action: 'deleted',
    object: identify({ kind: 'Tenant', metadata: { name } }),
    detail: message,
  });
  pass.forget();
}
