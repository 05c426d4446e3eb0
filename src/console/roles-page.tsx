import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TenantRole } from '../model/role.js';
import { roleState } from '../model/summary.js';
import { call, json } from './api.js';
import { Badge, Labels } from './badge.js';
import { Confirm, TypedDialog } from './dialogs.js';
import { useLoaded } from './loading.js';
import { Failure } from './notice.js';
import { Card, Page } from './page.js';
import { REFRESH_MS } from './registry.js';

const EMPTY: TenantRole = {
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'TenantRole',
  metadata: { name: '' },
  spec: { rules: [{ apiGroups: ['apps'], resources: ['deployments'], verbs: ['get', 'list'] }] },
};

const pathOf = (name: string): string => `v1/roles/${encodeURIComponent(name)}`;

function EditDialog({
  role: { apiVersion, kind, metadata, spec },
  onClose,
}: {
  role: TenantRole;
  onClose: () => void;
}): VNode {
  const [name, setName] = useState(metadata.name);
  const [text, setText] = useState(JSON.stringify(spec ?? {}, undefined, 2));
  const head = `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: ${JSON.stringify({ name: name.trim(), labels: metadata.labels })}\nspec:\n`;
  const act = (): Promise<unknown> =>
    call(pathOf(name.trim()), { method: 'PUT', yaml: head + text.replace(/^/gm, '  ') });
  return (
    <Confirm
      title={metadata.name ? `Edit ${metadata.name}` : 'New role'}
      verb="Apply role"
      harmless
      allowed={name !== ''}
      act={act}
      onClose={onClose}
    >
      {!metadata.name && (
        <label>
          Name <input value={name} spellcheck={false} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
      )}
      <label>
        Its spec, in JSON or YAML{' '}
        <textarea rows={14} value={text} spellcheck={false} onInput={(event) => setText(event.currentTarget.value)} />
      </label>
    </Confirm>
  );
}

export function RolesPage(): VNode {
  const [dialog, setDialog] = useState<{ edit?: TenantRole; remove?: string }>();
  const { value, error } = useLoaded(
    (signal) => json<{ items: TenantRole[] }>('v1/roles', { signal }),
    [dialog],
    REFRESH_MS,
  );
  const close = (): void => setDialog(undefined);
  const doomed = dialog?.remove;
  const actions = (
    <button class="primary" onClick={() => setDialog({ edit: EMPTY })}>
      New role
    </button>
  );
  return (
    <Page title="Roles" nested actions={actions}>
      <Failure error={error} />
      {value && (
        <Card title="TenantRoles">
          {value.items.length === 0 && (
            <p class="muted">None yet. Tenants can always use owner, admin, edit and view.</p>
          )}
          <ul class="rows">
            {value.items.map((role) => {
              const [{ name, labels }, { state, message }] = [role.metadata, roleState(role)];
              return (
                <li key={name}>
                  <div class="grow">
                    <code>{name}</code> <Labels labels={labels} />
                    <p class="muted small">
                      for {role.spec?.tenant ?? 'any tenant'} · {message}
                    </p>
                  </div>
                  <button aria-label={`Edit ${name}`} onClick={() => setDialog({ edit: role })}>
                    Edit
                  </button>
                  <button class="danger" aria-label={`Delete ${name}`} onClick={() => setDialog({ remove: name })}>
                    Delete
                  </button>
                  <Badge tone={state === 'Synced' ? 'good' : state === 'Ignored' ? 'idle' : 'busy'}>{state}</Badge>
                </li>
              );
            })}
          </ul>
        </Card>
      )}
      {dialog?.edit && <EditDialog role={dialog.edit} onClose={close} />}
      {doomed && (
        <TypedDialog
          title={`Delete ${doomed}?`}
          verb="Delete role"
          name={doomed}
          act={() => call(pathOf(doomed), { method: 'DELETE' })}
          onClose={close}
        >
          Whoever holds the role loses it, on every cluster.
        </TypedDialog>
      )}
    </Page>
  );
}
