import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call } from '../../console/api.js';
import { AppliedPage } from '../../console/applied-page.js';
import { Confirm } from '../../console/dialogs.js';
import { pathOf } from '../../console/object-list.js';
import { Offered } from '../../console/rights.js';
import { href } from '../../console/route.js';
import { isPaused } from '../../tenant/request.js';
import { describeWave, TENANT_CLASS } from './kind.js';
import type { ClassSpec, TenantClass } from './schema.js';

const TEMPLATE: ClassSpec = {
  template: { namespaces: [{ name: '${tenant}-dev' }, { name: '${tenant}-prod' }], quota: { hard: { pods: '50' } } },
  rollout: { waves: [{ selector: { matchLabels: { ring: 'canary' } } }] },
};

const ACTIONS = {
  Pause: 'No more tenants are moved until the rollout is resumed.',
  Resume: 'The rollout goes on. Failures so far no longer halt it.',
  Promote: 'All tenants get this revision at once, and no failure halts that.',
  Undo: "The last earlier complete revision goes back into the class's spec, and all tenants get it at once.",
};
type Action = keyof typeof ACTIONS;

function offered(tenantClass: TenantClass): Action[] {
  const { rollout, revisions = [] } = tenantClass.status ?? {};
  const isOpen = rollout && rollout.state !== 'Complete';
  const isStopped = isPaused(tenantClass) || rollout?.state === 'Halted';
  const all = { Pause: isOpen && !isStopped, Resume: isStopped, Promote: isOpen, Undo: revisions.length > 1 };
  return (Object.keys(all) as Action[]).filter((action) => all[action]);
}

function Waves({ spec, status: { rollout } = {} }: TenantClass): VNode {
  return (
    <ol class="waves">
      {rollout?.waves.map(({ total, updated, failures }, index) => {
        const [percent, label] = [total > 0 ? (100 * (updated + failures)) / total : 0, `Wave ${index + 1}`];
        return (
          <li
            class="small"
            aria-current={rollout.state !== 'Complete' && rollout.wave === index + 1 ? 'step' : undefined}
          >
            <span class="grow">
              {label} <span class="muted">{describeWave(spec, index)}</span>
            </span>
            {`${updated} of ${total}${failures > 0 ? `, ${failures} failed` : ''}`}
            <span
              class={`meter ${failures > 0 ? 'bad' : 'busy'}`}
              role="meter"
              aria-label={label}
              aria-valuenow={percent}
            >
              <span style={{ width: `${percent}%` }} />
            </span>
          </li>
        );
      })}
    </ol>
  );
}

function RolloutView({ item }: { item: TenantClass }): VNode {
  const [asked, setAsked] = useState<Action>();
  const { name } = item.metadata;
  return (
    <div class="rollout">
      {Boolean(item.status?.rollout?.total) && <Waves {...item} />}
      <p class="small">
        {item.status?.rollout?.failed?.map((tenant) => (
          <>
            <a href={href.tenant(tenant)}>{tenant} failed</a>{' '}
          </>
        ))}
      </p>
      <div class="actions">
        {offered(item).map((action) => (
          <Offered right="update tenantclasses">
            <button aria-label={`${action} the rollout of ${name}`} onClick={() => setAsked(action)}>
              {action}
            </button>
          </Offered>
        ))}
      </div>
      {asked && (
        <Confirm
          title={`${asked} the rollout of ${name}?`}
          verb={asked}
          harmless={asked === 'Pause'}
          act={() => call(`${pathOf(TENANT_CLASS, name)}/${asked.toLowerCase()}`, { method: 'POST' })}
          onClose={() => setAsked(undefined)}
        >
          {ACTIONS[asked]}
        </Confirm>
      )}
    </div>
  );
}

export function ClassesPage(): VNode {
  return (
    <AppliedPage<TenantClass>
      kind={TENANT_CLASS}
      facts={({ spec }, { MESSAGE }) => [spec?.default ? 'the default class' : undefined, MESSAGE]}
      Details={RolloutView}
      whenEmpty="A class gives many tenants the same values, and rolls a change out to them in waves."
      template={TEMPLATE}
    />
  );
}
