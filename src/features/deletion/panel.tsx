import { useState } from 'preact/hooks';
import type { VNode } from 'preact';
import type { Plan } from '../../client/plan.js';
import { askTenant, json, tenantPath } from '../../console/api.js';
import { PlanView } from '../../console/changes.js';
import { Confirm, TypedName } from '../../console/dialogs.js';
import { useLoaded } from '../../console/loading.js';
import { Failure } from '../../console/notice.js';
import { Offered } from '../../console/rights.js';
import type { ButtonProps, DialogProps } from '../../console/tenant-actions.js';
import { toSeconds } from '../../platform/duration.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { policiesOf } from '../approvals/state.js';
import { isFinal } from './state.js';
import { deletionVerbs } from './verbs.js';

function deletedNamespaces({ steps }: Plan): string[] {
  return steps.flatMap(({ changes, cluster }) =>
    changes
      .filter(({ action, object }) => action === 'deleted' && object.startsWith('Namespace/'))
      .map(({ object }) => object.slice('Namespace/'.length) + (cluster ? ` on ${cluster}` : '')),
  );
}

/** For a tenant that has been deleted already, it ends the wait. */
function DeleteDialog({ tenant, onClose }: DialogProps): VNode {
  const { name } = tenant.metadata;
  // Fixed as it opens: somebody else's deletion must not turn this one into one that skips the grace period.
  const [now] = useState(tenant.metadata.deletionTimestamp !== undefined);
  const [typed, setTyped] = useState('');
  const { value: plan, error } = useLoaded(
    (signal) => json<Plan>(tenantPath(name, `/plan?delete=true&now=${now}`), { method: 'POST', signal }),
    [],
  );
  const act = (): Promise<unknown> => askTenant(name, deletionVerbs.delete, { now: String(now) });
  const doomed = plan ? deletedNamespaces(plan) : [];
  const allowed = typed === name && plan !== undefined;
  const { gracePeriod } = resolveSpec(tenant);
  return (
    <Confirm title={`Delete ${name}?`} verb="Delete tenant" allowed={allowed} act={act} onClose={onClose}>
      <p>
        {policiesOf(tenant, 'delete').length > 0
          ? 'It can be restored until a second person approves.'
          : now || toSeconds(gracePeriod) === 0
            ? "This can't be undone."
            : `It can be restored for ${gracePeriod}.`}
        {doomed.length > 0 && (
          <>
            {' '}
            Everything in <strong>{new Intl.ListFormat('en').format(doomed)}</strong> will be destroyed.
          </>
        )}
      </p>
      <Failure error={error} />
      {plan ? <PlanView plan={plan} /> : error === undefined && <p class="muted">Working out what would go…</p>}
      <TypedName name={name} onInput={setTyped} />
    </Confirm>
  );
}

export function DeleteButton({ actions }: ButtonProps): VNode {
  return (
    <Offered right={deletionVerbs.delete}>
      <button class="danger" onClick={() => actions.open(DeleteDialog)}>
        Delete
      </button>
    </Offered>
  );
}

/** For a tenant that is being deleted: while its data is held, the deletion can be hastened or undone. */
export function HeldButtons({ tenant, actions: { task, ask, open } }: ButtonProps): VNode | null {
  if (!tenant.status?.deletion || isFinal(tenant)) return null;
  return (
    <>
      <Offered right={deletionVerbs.delete}>
        <button class="danger" onClick={() => open(DeleteDialog)}>
          Delete now
        </button>
      </Offered>
      <Offered right={deletionVerbs.restore}>
        <button class="primary" aria-busy={task.busy} onClick={() => ask(deletionVerbs.restore, { wait: '60s' })}>
          Restore
        </button>
      </Offered>
    </>
  );
}
