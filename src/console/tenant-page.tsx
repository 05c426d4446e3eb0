import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isFinal } from '../model/deletion.js';
import { overQuota, summaryOf } from '../model/summary.js';
import { call, tenantPath } from './api.js';
import { Backups } from './backups.js';
import { Badge, PHASE_TONES, PhaseBadge } from './badge.js';
import { ControlPlane } from './control-plane.js';
import { DeleteDialog, RotateDialog } from './dialogs.js';
import { Access, Allowed, Metadata, Namespaces, Overview } from './facts.js';
import { useLiveTenant } from './live-tenant.js';
import { useTask } from './loading.js';
import { ConnectionNotice, Failure, Notice } from './notice.js';
import { Card, Page } from './page.js';
import { Placement } from './placement.js';
import { Quota } from './quota.js';
import { href } from './route.js';
import { SelfService } from './self-service.js';
import { Timeline } from './timeline.js';

async function downloadKubeconfig(name: string): Promise<void> {
  const text = await (await call(tenantPath(name, '/kubeconfig'))).text();
  // With a YAML type, some browsers would add an extension.
  const url = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: `${name}.kubeconfig` }).click();
  URL.revokeObjectURL(url);
}

export function TenantPage({ name, temporalUrl }: { name: string; temporalUrl?: string }): VNode {
  // A restored tenant is a new object, with a stream of its own.
  const [life, setLife] = useState(0);
  return <TenantView key={life} name={name} temporalUrl={temporalUrl} onRestored={() => setLife(life + 1)} />;
}

function TenantView({
  name,
  temporalUrl,
  onRestored,
}: {
  name: string;
  temporalUrl?: string;
  onRestored: () => void;
}): VNode {
  const { tenant, gone, operations, historyError, connection } = useLiveTenant(name);
  const [dialog, setDialog] = useState<'rotate' | 'delete'>();
  const download = useTask();
  const asking = useTask();
  const ask = (verb: string, then?: () => void) => () =>
    asking.run(() => call(tenantPath(name, `/${verb}`), { method: 'POST' }).then(() => then?.()));
  const close = (): void => setDialog(undefined);
  const state = tenant && summaryOf(tenant);
  const deleted = gone && Boolean(operations?.length);

  const badge = (
    <span role="status" aria-label="Phase">
      {state ? <PhaseBadge phase={state.phase} /> : deleted && <Badge tone="idle">Deleted</Badge>}
    </span>
  );
  const undoing = tenant?.metadata.deletionTimestamp && tenant.status?.deletion && !isFinal(tenant) && (
    <>
      <button class="danger" onClick={() => setDialog('delete')}>
        Delete now
      </button>
      <button class="primary" aria-busy={asking.busy} onClick={ask('restore?wait=60s', onRestored)}>
        Restore
      </button>
    </>
  );
  const actions = tenant && !tenant.metadata.deletionTimestamp && (
    <>
      <button aria-busy={download.busy} onClick={() => download.run(() => downloadKubeconfig(name))}>
        Download kubeconfig
      </button>
      <button onClick={ask(tenant.spec?.suspended ? 'resume' : 'suspend')}>
        {tenant.spec?.suspended ? 'Resume' : 'Suspend'}
      </button>
      <button onClick={ask(state?.paused ? 'unpause' : 'pause')}>{state?.paused ? 'Unpause' : 'Pause'}</button>
      <button onClick={() => setDialog('rotate')}>Rotate</button>
      <button class="danger" onClick={() => setDialog('delete')}>
        Delete
      </button>
      <a class="button primary" href={href.edit(name)}>
        Edit
      </a>
    </>
  );
  const timeline = (
    <Card title="Operations">
      <Failure error={historyError} />
      {operations && <Timeline operations={operations} temporalUrl={temporalUrl} />}
    </Card>
  );
  return (
    <Page title={name} nested badge={badge} actions={undoing || actions}>
      {gone && !asking.busy ? (
        <Notice tone="idle">
          {deleted ? 'This tenant has been deleted. Its history remains.' : `There is no tenant "${name}".`}
        </Notice>
      ) : (
        <ConnectionNotice connection={connection} />
      )}
      <Failure error={download.error} />
      <Failure error={asking.error} />
      {state?.paused && (
        <Notice tone="idle">
          <strong>Paused:</strong> nothing is repaired or renewed. Unpausing undoes what was changed by hand.
        </Notice>
      )}
      {state && state.phase !== 'Ready' && (
        <Notice tone={PHASE_TONES[state.phase]}>
          <strong>{state.phase}:</strong> {state.message}
        </Notice>
      )}
      {state?.phase === 'Ready' &&
        overQuota(tenant?.status?.quota).map((warning) => <Notice tone="warn">This tenant is {warning}.</Notice>)}
      {tenant && (
        <>
          <Overview tenant={tenant} />
          <div class="columns">
            <div class="stack">
              <ControlPlane tenant={tenant} />
              {tenant.spec?.controlPlane?.backup && (
                <Backups tenant={name} latest={tenant.status?.chores?.backup?.request} />
              )}
              <Placement tenant={tenant} />
              {!tenant.status?.parts?.local?.released && <Quota tenant={tenant} />}
              <Namespaces tenant={tenant} />
              <SelfService tenant={tenant} />
              <Access tenant={tenant} />
              <Allowed tenant={tenant} />
              <Metadata tenant={tenant} />
            </div>
            {timeline}
          </div>
        </>
      )}
      {gone && (deleted || historyError !== undefined) && timeline}
      {dialog === 'rotate' && <RotateDialog name={name} onClose={close} />}
      {dialog === 'delete' && tenant && <DeleteDialog tenant={tenant} onClose={close} />}
    </Page>
  );
}
