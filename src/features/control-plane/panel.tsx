import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { json, tenantPath } from '../../console/api.js';
import { Fact } from '../../console/facts.js';
import { Failure } from '../../console/notice.js';
import { Card } from '../../console/page.js';
import { Offered } from '../../console/rights.js';
import { useActions } from '../../console/tenant-actions.js';
import { Time, useNow } from '../../console/time.js';
import type { Tenant } from '../../tenant/schema.js';
import { specOf } from '../classes/state.js';
import { BackUpButton } from './backup/panel.js';
import { CARotationButton } from './certificates/panel.js';
import { HibernateButton } from './hibernation/panel.js';
import type { JoinCommand } from './hosting/client.js';
import { joinBasisOf } from './hosting/state.js';
import { controlPlaneFacts } from './maintenance/state.js';

function Joining({ command, expiresAt }: JoinCommand): VNode {
  if (useNow(5000) >= Date.parse(expiresAt)) return <Fact name="Join command">It has expired. Make another.</Fact>;
  return (
    <Fact name="Run on the node">
      <code>{command}</code>
      <p class="muted small">
        The token expires <Time at={expiresAt} />.
      </p>
    </Fact>
  );
}

export function ControlPlane({ tenant }: { tenant: Tenant }): VNode | null {
  const [joining, setJoining] = useState<JoinCommand>();
  const { name, deletionTimestamp } = tenant.metadata;
  const actions = useActions(name, tenant);
  const { task } = actions;
  const basis = joinBasisOf(tenant);
  useEffect(() => setJoining(undefined), [basis]);
  if (!specOf(tenant).controlPlane) return null;
  const ask = (): void =>
    task.run(() => json<JoinCommand>(tenantPath(name, '/join-command'), { method: 'POST' }).then(setJoining));
  return (
    <Card title="Control plane">
      <dl class="annotations">
        {Object.entries(controlPlaneFacts(tenant)).map(([title, value]) => (
          <Fact name={title}>{value}</Fact>
        ))}
        {joining && <Joining {...joining} />}
      </dl>
      <Failure error={task.error} />
      {!deletionTimestamp && (
        <div class="actions">
          {basis && (
            <Offered right="get tenants/kubeconfig">
              <button aria-busy={task.busy} onClick={ask}>
                Make a join command
              </button>
            </Offered>
          )}
          {[BackUpButton, HibernateButton, CARotationButton].map((Button) => (
            <Button tenant={tenant} actions={actions} />
          ))}
        </div>
      )}
      {actions.dialog}
    </Card>
  );
}
