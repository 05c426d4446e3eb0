import { useState } from 'preact/hooks';
import type { VNode } from 'preact';
import { inWords, subjectsOf } from '../../console/affected.js';
import { askTenant } from '../../console/api.js';
import { Confirm } from '../../console/dialogs.js';
import { singleClick } from '../../console/loading.js';
import { Offered } from '../../console/rights.js';
import { PauseWarning, type ButtonProps, type DialogProps } from '../../console/tenant-actions.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { summaryOf } from '../../tenant/summary.js';
import { specOf } from '../classes/state.js';
import { isSuspended } from './state.js';
import { suspensionVerbs } from './verbs.js';

function SuspendDialog({ tenant, onClose }: DialogProps): VNode {
  const { name } = tenant.metadata;
  // Fixed as it opens: somebody else's suspension must not turn this into a resumption.
  const [resuming] = useState(isSuspended(specOf(tenant)));
  const verb = resuming ? 'Resume' : 'Suspend';
  const act = (): Promise<unknown> => askTenant(name, resuming ? suspensionVerbs.resume : suspensionVerbs.suspend);
  const { access, namespaces } = resolveSpec(tenant);
  const places = [...namespaces.map((namespace) => namespace.name), ...(tenant.status?.claimedNamespaces ?? [])];
  return (
    <Confirm title={`${verb} ${name}?`} verb={`${verb} tenant`} harmless={resuming} act={act} onClose={onClose}>
      <p>
        {inWords([...subjectsOf(access), 'its kubeconfig'])} can {resuming ? 'write again' : 'then only read'} in{' '}
        <strong>{specOf(tenant).controlPlane ? 'its own cluster' : inWords(places)}</strong>.
        {!resuming && ' Pods keep running, but their service accounts count as members.'}
      </p>
      <PauseWarning tenant={tenant} />
    </Confirm>
  );
}

/** A paused tenant is resumed only after a warning. */
export function SuspendButton({ tenant, actions: { ask, open } }: ButtonProps): VNode {
  const suspended = isSuspended(specOf(tenant));
  return (
    <Offered right={suspensionVerbs.suspend}>
      <button
        onClick={singleClick(() =>
          suspended && !summaryOf(tenant).paused ? ask(suspensionVerbs.resume) : open(SuspendDialog),
        )}
      >
        {suspended ? 'Resume' : 'Suspend'}
      </button>
    </Offered>
  );
}
