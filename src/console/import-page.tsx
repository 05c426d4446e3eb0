import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { describeProblem, type Problem } from '../model/errors.js';
import type { KubeObject } from '../model/objects.js';
import { call, json, tenantPath } from './api.js';
import { useFields } from './fields.js';
import { useTask } from './loading.js';
import { Failure, Notice } from './notice.js';
import { Card, Page } from './page.js';
import { go, href } from './route.js';

interface Imported {
  items: KubeObject[];
  yaml: string;
  losses: Problem[];
  notes: Problem[];
}

/** Roles first, since tenants name them. A DataStore needs credentials, so it is added on its own page. */
async function applyAll(items: KubeObject[]): Promise<void> {
  for (const [kind, plural] of Object.entries({ TenantRole: 'roles', Tenant: 'tenants' }))
    for (const item of items.filter((one) => one.kind === kind))
      await call(`v1/${plural}/${item.metadata.name}`, {
        method: 'PUT',
        yaml: JSON.stringify(item),
        headers: { 'if-none-match': '*' },
      });
  go(href.list);
}

export function ImportPage(): VNode {
  const [{ source, plane }, field] = useFields({ source: '', plane: '' });
  const [imported, setImported] = useState<Imported>();
  const task = useTask();
  const read = (path: string, yaml?: string) => (): void =>
    task.run(async () => {
      setImported(undefined);
      setImported(await json<Imported>(path, { method: 'POST', yaml }));
    });
  const [namespace = '', name = ''] = plane.trim().split('/');
  return (
    <Page title="Import" nested>
      <div class="columns">
        <Card title="From KubeZoo, Verrazzano, KubeSphere, Kamaji or Capsule">
          <div class="stack">
            <textarea aria-label="Their manifests" rows={16} {...field('source')} />
            <div class="actions">
              <button onClick={read('v1/import?fromCluster=true')}>Read from the cluster</button>
              <button class="primary" disabled={!source} onClick={read('v1/import', source)}>
                Translate
              </button>
            </div>
            <div class="claim">
              <input
                class="grow"
                aria-label="A Kamaji control plane"
                placeholder="NAMESPACE/NAME of a Kamaji control plane"
                {...field('plane')}
              />
              <button
                disabled={!name}
                onClick={read(tenantPath(name, `/take-over?${new URLSearchParams({ namespace })}`))}
              >
                Take over
              </button>
            </div>
          </div>
        </Card>
        <Card title="Our manifests">
          <div class="stack">
            <Failure error={task.error} />
            {imported?.losses.map((loss) => (
              <Notice tone="warn">Lost: {describeProblem(loss)}</Notice>
            ))}
            {imported?.notes.map((note) => (
              <p class="muted small">{describeProblem(note)}</p>
            ))}
            {imported && (
              <>
                <textarea aria-label="Our manifests" rows={16} readOnly value={imported.yaml} />
                <div class="actions">
                  <button
                    class="primary"
                    aria-busy={task.busy}
                    onClick={() => task.run(() => applyAll(imported.items))}
                  >
                    Create the tenants and roles
                  </button>
                </div>
              </>
            )}
          </div>
        </Card>
      </div>
    </Page>
  );
}
