import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { askTenant } from '../../console/api.js';
import { Badge, type Tone } from '../../console/badge.js';
import { TypedDialog } from '../../console/dialogs.js';
import { Card } from '../../console/page.js';
import { Offered } from '../../console/rights.js';
import type { Tenant } from '../../tenant/schema.js';
import type { ClusterState } from '../../tenant/status/schema.js';
import { specOf } from '../classes/state.js';
import { describePurge, releasedOf } from '../deletion/state.js';
import { deletionVerbs } from '../deletion/verbs.js';

const TONES: Record<ClusterState['state'], Tone> = { Succeeded: 'good', Pending: 'busy', Failed: 'bad' };

/** The tenant's state on each cluster. For a tenant on one cluster it shows only if there is something to purge. */
export function Placement({ tenant }: { tenant: Tenant }): VNode | null {
  const [asking, setAsking] = useState<{ verb: 'Purge' | 'Abandon'; cluster: string }>();
  const { name, deletionTimestamp } = tenant.metadata;
  const { parts, clusters = [] } = tenant.status ?? {};
  const released = deletionTimestamp ? {} : releasedOf(tenant);
  if (!parts && Object.keys(released).length === 0) return null;
  const use = (cluster: string): string => {
    const { hard = {}, used = {} } = (!parts?.[cluster]?.released && parts?.[cluster]?.quota) || {};
    return Object.entries(hard)
      .map(([resource, total]) => `${resource} ${used[resource]} of ${total}`)
      .join(', ');
  };
  const stuck = (cluster: string): boolean =>
    cluster !== 'local' && !specOf(tenant).controlPlane && parts?.[cluster]?.conditions?.[0]?.reason === 'Retrying';
  return (
    <Card title="Clusters">
      <ul class="rows">
        {clusters.map(({ name: cluster, state, message }) => (
          <li key={cluster}>
            <div class="grow">
              <code>{cluster}</code>
              <p class="muted small">{[message, use(cluster)].filter(Boolean).join(' · ')}</p>
            </div>
            {released[cluster] && (
              <Offered right={deletionVerbs.purge}>
                <button
                  class="danger"
                  aria-label={`Purge ${cluster}`}
                  onClick={() => setAsking({ verb: 'Purge', cluster })}
                >
                  Purge
                </button>
              </Offered>
            )}
            {stuck(cluster) && (
              <Offered right={deletionVerbs.abandon}>
                <button
                  class="danger"
                  aria-label={`Abandon ${cluster}`}
                  onClick={() => setAsking({ verb: 'Abandon', cluster })}
                >
                  Abandon
                </button>
              </Offered>
            )}
            {state === 'Succeeded' && parts?.[cluster]?.released ? (
              <Badge tone="idle">released</Badge>
            ) : (
              <Badge tone={TONES[state]}>{state}</Badge>
            )}
          </li>
        ))}
      </ul>
      {asking && (
        <TypedDialog
          title={`${asking.verb} ${name} on ${asking.cluster}?`}
          verb={asking.verb}
          name={asking.cluster}
          act={() =>
            askTenant(name, asking.verb === 'Purge' ? deletionVerbs.purge : deletionVerbs.abandon, {
              cluster: asking.cluster,
            })
          }
          onClose={() => setAsking(undefined)}
        >
          {asking.verb === 'Purge'
            ? `This destroys ${describePurge(tenant, asking.cluster)}.`
            : 'Whatever the tenant has there stays, access included, and Tenantry forgets it.'}
        </TypedDialog>
      )}
    </Card>
  );
}
