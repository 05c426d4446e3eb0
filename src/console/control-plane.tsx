import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { JoinCommand } from '../client/join.js';
import { controlPlaneFacts } from '../model/summary.js';
import type { Tenant } from '../model/tenant.js';
import { json, tenantPath } from './api.js';
import { Fact } from './facts.js';
import { useTask } from './loading.js';
import { Failure } from './notice.js';
import { Card } from './page.js';
import { Time } from './time.js';

export function ControlPlane({ tenant }: { tenant: Tenant }): VNode | null {
  const [joining, setJoining] = useState<JoinCommand>();
  const task = useTask();
  const { name, deletionTimestamp } = tenant.metadata;
  if (!tenant.spec?.controlPlane) return null;
  const ask = (): void =>
    task.run(() => json<JoinCommand>(tenantPath(name, '/join-command'), { method: 'POST' }).then(setJoining));
  return (
    <Card title="Control plane">
      <dl class="annotations">
        {Object.entries(controlPlaneFacts(tenant)).map(([title, value]) => (
          <Fact name={title}>{value}</Fact>
        ))}
        {joining && (
          <Fact name="Run on the node">
            <code>{joining.command}</code>
            <p class="muted small">
              The token expires <Time at={joining.expiresAt} />.
            </p>
          </Fact>
        )}
      </dl>
      <Failure error={task.error} />
      {tenant.status?.controlPlane && !deletionTimestamp && (
        <div class="actions">
          <button aria-busy={task.busy} onClick={ask}>
            Make a join command
          </button>
        </div>
      )}
    </Card>
  );
}
