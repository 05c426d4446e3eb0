import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { askTenant } from '../../console/api.js';
import { Badge, type Tone } from '../../console/badge.js';
import { TypedDialog } from '../../console/dialogs.js';
import { Card } from '../../console/page.js';
import { Offered } from '../../console/rights.js';
import type { PanelProps } from '../../console/tenant-actions.js';
import { deletionVerbs } from '../deletion/verbs.js';
import { describeHook, hooksOf } from './state.js';
import type { HookState } from './status.js';

const TONES: Record<HookState['state'], Tone> = {
  Pending: 'busy',
  Waiting: 'busy',
  Retrying: 'warn',
  Succeeded: 'good',
  Failed: 'bad',
  Released: 'idle',
  Abandoned: 'idle',
};

export function Hooks({ tenant }: PanelProps): VNode | null {
  const [hooks, { name }] = [hooksOf(tenant), tenant.metadata];
  const [abandoning, setAbandoning] = useState<string>();
  if (hooks.length === 0) return null;
  return (
    <Card title="Hooks">
      <ul class="rows">
        {hooks.map((hook) => (
          <li key={hook.name}>
            <div class="grow">
              <code>{hook.name}</code>
              <p class="muted small">{describeHook(hook)}</p>
            </div>
            {hook.message && (
              <Offered right={deletionVerbs.abandon}>
                <button class="danger" aria-label={`Abandon ${hook.name}`} onClick={() => setAbandoning(hook.name)}>
                  Abandon
                </button>
              </Offered>
            )}
            <Badge tone={TONES[hook.state]}>{hook.state}</Badge>
          </li>
        ))}
      </ul>
      {abandoning && (
        <TypedDialog
          title={`Abandon ${abandoning}?`}
          verb="Abandon hook"
          name={abandoning}
          act={() => askTenant(name, deletionVerbs.abandon, { hook: abandoning })}
          onClose={() => setAbandoning(undefined)}
        >
          Whatever the hook has made for {name} will stay, and Tenantry will never remove it.
        </TypedDialog>
      )}
    </Card>
  );
}
