import type { VNode } from 'preact';
import { Access } from '../features/access/panel.js';
import { Approvals } from '../features/approvals/panel.js';
import { ClassValues } from '../features/classes/panel.js';
import { Placement } from '../features/clusters/panel.js';
import { TenantBackups } from '../features/control-plane/backup/panel.js';
import { ControlPlane } from '../features/control-plane/panel.js';
import { DownloadButtons, RotateButton } from '../features/credentials/panel.js';
import { DeleteButton, HeldButtons } from '../features/deletion/panel.js';
import { ExpiryNotice, ExtendButton } from '../features/expiry/panel.js';
import { Allowed } from '../features/guardrails/panel.js';
import { Timeline } from '../features/history/panel.js';
import { Hooks } from '../features/hooks/panel.js';
import { Namespaces } from '../features/namespaces/panel.js';
import { Quota, QuotaNotice } from '../features/quota/panel.js';
import { PauseButton, PauseNotice } from '../features/repair/panel.js';
import { Resources } from '../features/resources/panel.js';
import { SelfService } from '../features/self-service/panel.js';
import { SuspendButton } from '../features/suspension/panel.js';
import { Usage } from '../features/usage/panel.js';
import { summaryOf } from '../tenant/summary.js';
import { Badge, PHASE_TONES, PhaseBadge } from './badge.js';
import { Metadata, Overview } from './facts.js';
import { stateKey, useLiveTenant } from './live-tenant.js';
import { useTask } from './loading.js';
import { ConnectionNotice, Failure, Notice } from './notice.js';
import { Card, Page } from './page.js';
import { MissingRight, Offered } from './rights.js';
import { href } from './route.js';
import { useActions, type PanelProps } from './tenant-actions.js';

function PhaseNotice({ tenant }: PanelProps): VNode | null {
  const { phase, message } = summaryOf(tenant);
  if (phase === 'Ready') return null;
  return (
    <Notice tone={PHASE_TONES[phase]}>
      <strong>{phase}:</strong> {message}
    </Notice>
  );
}

/** What the features add to a tenant's page, in the order in which it is shown. Each shows nothing where it doesn't apply. */
const BUTTONS = [ExtendButton, SuspendButton, PauseButton, RotateButton, DeleteButton];
const NOTICES = [PauseNotice, PhaseNotice, QuotaNotice, ExpiryNotice];
const PANELS = [
  ControlPlane,
  TenantBackups,
  Placement,
  Quota,
  Usage,
  Namespaces,
  SelfService,
  Access,
  Approvals,
  Hooks,
  Allowed,
  Resources,
  ClassValues,
  Metadata,
];

export function TenantPage({ name, temporalUrl }: { name: string; temporalUrl?: string }): VNode {
  const { tenant, gone, operations, historyError, connection } = useLiveTenant(name);
  const actions = useActions(name, tenant);
  const download = useTask(tenant && stateKey(tenant));
  const deleted = gone && Boolean(operations?.length);

  const badge = (
    <span role="status" aria-label="Phase">
      {tenant ? <PhaseBadge phase={summaryOf(tenant).phase} /> : deleted && <Badge tone="idle">Deleted</Badge>}
    </span>
  );
  const buttons = tenant?.metadata.deletionTimestamp ? (
    <HeldButtons tenant={tenant} actions={actions} />
  ) : (
    tenant && (
      <>
        <DownloadButtons tenant={tenant} task={download} />
        {BUTTONS.map((Button) => (
          <Button tenant={tenant} actions={actions} />
        ))}
        <Offered right="update tenants">
          <a class="button primary" href={href.edit(name)}>
            Edit
          </a>
        </Offered>
      </>
    )
  );
  const timeline = (
    <Card title="Operations">
      <Failure error={historyError} />
      {operations && <Timeline operations={operations} temporalUrl={temporalUrl} />}
    </Card>
  );
  return (
    <Page title={name} nested badge={badge} actions={buttons}>
      {gone && !actions.task.busy ? (
        <Notice tone="idle">
          {deleted ? 'This tenant has been deleted. Its history remains.' : `There is no tenant "${name}".`}
        </Notice>
      ) : (
        <ConnectionNotice connection={connection} />
      )}
      {tenant && <MissingRight right="update tenants" doing="Changing this tenant" />}
      <Failure error={download.error} />
      <Failure error={actions.task.error} />
      {tenant && (
        <>
          {NOTICES.map((Shown) => (
            <Shown tenant={tenant} />
          ))}
          <Overview tenant={tenant} />
          <div class="columns" key={tenant.metadata.uid}>
            <div class="stack">
              {PANELS.map((Panel) => (
                <Panel tenant={tenant} />
              ))}
            </div>
            {timeline}
          </div>
        </>
      )}
      {gone && (deleted || historyError !== undefined) && timeline}
      {actions.dialog}
    </Page>
  );
}
