import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { json, tenantPath } from '../../../console/api.js';
import { Confirm, TypedDialog, useFields } from '../../../console/dialogs.js';
import { useLoaded } from '../../../console/loading.js';
import { Failure, Notice } from '../../../console/notice.js';
import { Card } from '../../../console/page.js';
import { Offered } from '../../../console/rights.js';
import { go, href } from '../../../console/route.js';
import type { ButtonProps, PanelProps } from '../../../console/tenant-actions.js';
import { Time } from '../../../console/time.js';
import { specOf } from '../../classes/state.js';
import type { BackupWarning } from './client.js';
import type { BackupSummary } from './schema.js';
import { RESTORE_WARNING, sizeText } from './state.js';
import { backupVerbs } from './verbs.js';

const SHOWN = 20;
/** Each listing has a worker read every store. */
const RELIST_MS = 20_000;

function restore(name: string, { name: from, store }: BackupSummary, fresh: boolean): Promise<{ warnings?: string[] }> {
  const query = new URLSearchParams({ from, store, new: String(fresh) });
  return json(tenantPath(name, `/backups/restore?${query}`), { method: 'POST' });
}

function CopyDialog({ backup, onClose }: { backup: BackupSummary; onClose: () => void }): VNode {
  const [fields, field] = useFields({ name: '' });
  const name = fields.name.trim();
  const warnings = useRef<string[]>([]);
  const [warned, setWarned] = useState(false);
  const open = (): Promise<void> => Promise.resolve(go(href.tenant(name)));
  const act = async (): Promise<void> => {
    warnings.current = (await restore(name, backup, true)).warnings ?? [];
    if (warnings.current.length === 0) await open();
  };
  if (warned)
    return (
      <Confirm
        key="warnings"
        title={`Created ${name}, with changes`}
        verb="Open tenant"
        harmless
        act={open}
        onClose={onClose}
      >
        {warnings.current.map((warning) => (
          <Notice tone="warn">{warning}</Notice>
        ))}
      </Confirm>
    );
  return (
    <Confirm
      title={`Make a tenant from ${backup.name}`}
      verb="Create tenant"
      harmless
      allowed={name !== ''}
      act={act}
      onClose={() => (warnings.current.length > 0 ? setWarned(true) : onClose())}
    >
      <p class="muted">
        It gets the backup's spec and data. Under the old tenant's name it gets its CA too, and under another a new one.
      </p>
      <label>
        Name <input {...field('name')} />
      </label>
    </Confirm>
  );
}

/** One tenant's backups, or with none named everybody's. They are listed again at once when `version` changes. */
export function Backups({ tenant, version }: { tenant?: string; version?: string }): VNode {
  const [dialog, setDialog] = useState<{ backup: BackupSummary; inPlace?: boolean }>();
  const [shown, setShown] = useState(SHOWN);
  const { value, error } = useLoaded(
    (signal) =>
      json<{ items: BackupSummary[]; warnings: BackupWarning[] }>(`v1/backups${tenant ? `?tenant=${tenant}` : ''}`, {
        signal,
      }),
    [version],
    RELIST_MS,
  );
  const items = [...(value?.items ?? [])].sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  const close = (): void => setDialog(undefined);
  return (
    <Card title="Backups">
      <Failure error={error} />
      {!value && error === undefined && <p class="muted">Reading the stores…</p>}
      {value?.warnings.map(({ message }) => (
        <Notice tone="warn">{message}</Notice>
      ))}
      {value?.warnings.length === 0 && items.length === 0 && <p class="muted">None yet.</p>}
      <ul class="rows">
        {items.slice(0, shown).map((backup) => (
          <li key={backup.store + backup.name}>
            <div class="grow">
              <code>{backup.name}</code>
              <p class="muted small">
                <Time at={backup.createdAt} /> · {sizeText(backup.bytes)} · {backup.store}
              </p>
            </div>
            <Offered right="create tenants">
              <button aria-label={`Make a tenant from ${backup.name}`} onClick={() => setDialog({ backup })}>
                New tenant
              </button>
            </Offered>
            {tenant && (
              <Offered right={backupVerbs.restoreBackup}>
                <button
                  class="danger"
                  aria-label={`Restore ${backup.name}`}
                  onClick={() => setDialog({ backup, inPlace: true })}
                >
                  Restore
                </button>
              </Offered>
            )}
          </li>
        ))}
      </ul>
      {items.length > shown && <button onClick={() => setShown(shown * 2)}>Show older</button>}
      {dialog && !dialog.inPlace && <CopyDialog backup={dialog.backup} onClose={close} />}
      {dialog?.inPlace && tenant && (
        <TypedDialog
          title={`Restore ${dialog.backup.name}?`}
          verb="Restore backup"
          name={tenant}
          act={() => restore(tenant, dialog.backup, false)}
          onClose={close}
        >
          {RESTORE_WARNING}
        </TypedDialog>
      )}
    </Card>
  );
}

export function TenantBackups({ tenant }: PanelProps): VNode | null {
  const [{ metadata, status }, backup] = [tenant, specOf(tenant).controlPlane?.backup];
  return backup ? <Backups tenant={metadata.name} version={JSON.stringify([backup.store, status?.chores])} /> : null;
}

export function BackUpButton({ tenant, actions }: ButtonProps): VNode | null {
  if (!tenant.status?.controlPlane?.id || !specOf(tenant).controlPlane?.backup) return null;
  return (
    <Offered right={backupVerbs.backUp}>
      <button onClick={() => actions.ask(backupVerbs.backUp)}>Back up now</button>
    </Offered>
  );
}
