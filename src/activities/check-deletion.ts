import { resolveSpec } from '../model/defaults.js';
import { reportedStatus } from '../render/status.js';
import { waitingFor } from './failures.js';
import type { Pass } from './pass.js';

/** The admission policy refuses to delete a protected tenant. This holds one that was deleted all the same. */
export async function checkDeletion(pass: Pass): Promise<void> {
  if (resolveSpec(await pass.tenant()).protected) throw waitingFor(['spec.deletion.protected to be set to false']);
  const message = pass.operation.retain
    ? 'revoking access and releasing namespaces'
    : 'revoking access, then waiting for its objects and namespaces to go';
  await pass.writeStatus((tenant) =>
    reportedStatus(tenant, { phase: 'Terminating', reason: 'Progressing', message }, new Date()),
  );
}
