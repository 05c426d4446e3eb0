import type { VNode } from 'preact';
import { Card } from '../../console/page.js';
import type { PanelProps } from '../../console/tenant-actions.js';
import { resolveSpec } from '../../tenant/defaults.js';

export function Access({ tenant }: PanelProps): VNode {
  const { access } = resolveSpec(tenant);
  return (
    <Card title={tenant.status?.deletion ? 'Access, which has ended' : 'Access'}>
      {access.length === 0 && <p class="muted">Only its kubeconfig has access.</p>}
      <ul class="rows">
        {access.map(({ role, subjects, namespaces, expiresAt }) => (
          <li>
            <strong class="role">{role}</strong>
            <div class="grow">
              {subjects.map(({ kind, name, namespace }) => (
                <p>
                  <span class="muted">{kind}</span> {namespace ? `${namespace}/${name}` : name}
                </p>
              ))}
            </div>
            <span class="muted small scope">
              {namespaces?.join(', ') ?? 'all namespaces'}
              {expiresAt && `, until ${expiresAt}`}
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
