import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { JoinCommand } from '../client/join.js';
import { wantsSleep } from '../model/chores.js';
import { CA_WARNING, controlPlaneFacts } from '../model/summary.js';
import type { Tenant } from '../model/tenant.js';
import { call, json, tenantPath } from './api.js';
import { Confirm, TypedDialog } from './dialogs.js';
import { Fact } from './facts.js';
import { useTask } from './loading.js';
import { Failure } from './notice.js';
import { Card } from './page.js';
import { Time } from './time.js';

export function ControlPlane({ tenant }: { tenant: Tenant }): VNode | null {
  const [joining, setJoining] = useState<JoinCommand>();
  const [dialog, setDialog] = useState<'rotate' | 'complete'>();
  const task = useTask();
  const { name, deletionTimestamp } = tenant.metadata;
  if (!tenant.spec?.controlPlane) return null;
  const ask = (): void =>
    task.run(() => json<JoinCommand>(tenantPath(name, '/join-command'), { method: 'POST' }).then(setJoining));
  const post = (path: string) => (): Promise<unknown> => call(tenantPath(name, `/${path}`), { method: 'POST' });
  const close = (): void => setDialog(undefined);
  const { caRotation, offline } = tenant.status?.controlPlane ?? {};
  const asleep = wantsSleep(tenant);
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
          {!offline && (
            <button aria-busy={task.busy} onClick={ask}>
              Make a join command
            </button>
          )}
          {tenant.spec.controlPlane.backup && <button onClick={() => task.run(post('backups'))}>Back up now</button>}
          <button onClick={() => task.run(post(asleep ? 'wake' : 'hibernate'))}>{asleep ? 'Wake' : 'Hibernate'}</button>
          {!caRotation && <button onClick={() => setDialog('rotate')}>Rotate the CA</button>}
          {caRotation?.stage === 'waiting' && (
            <button onClick={() => setDialog('complete')}>Complete the CA rotation</button>
          )}
        </div>
      )}
      {dialog === 'rotate' && (
        <Confirm
          title={`Rotate the CA of ${name}?`}
          verb="Begin rotation"
          harmless
          act={post('ca/rotate')}
          onClose={close}
        >
          <p>A new CA is trusted beside the old one, and everything keeps working until you complete the rotation.</p>
        </Confirm>
      )}
      {dialog === 'complete' && (
        <TypedDialog
          title={`Drop the old CA of ${name}?`}
          verb="Drop the old CA"
          name={name}
          act={post('ca/complete')}
          onClose={close}
        >
          {CA_WARNING}
        </TypedDialog>
      )}
    </Card>
  );
}
