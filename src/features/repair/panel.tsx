import type { VNode } from 'preact';
import { singleClick } from '../../console/loading.js';
import { Notice } from '../../console/notice.js';
import { Offered } from '../../console/rights.js';
import type { ButtonProps, PanelProps } from '../../console/tenant-actions.js';
import { summaryOf } from '../../tenant/summary.js';
import { repairVerbs } from './verbs.js';

export function PauseButton({ tenant, actions }: ButtonProps): VNode {
  const { paused } = summaryOf(tenant);
  return (
    <Offered right={repairVerbs.pause}>
      <button onClick={singleClick(() => actions.ask(paused ? repairVerbs.unpause : repairVerbs.pause))}>
        {paused ? 'Unpause' : 'Pause'}
      </button>
    </Offered>
  );
}

export function PauseNotice({ tenant }: PanelProps): VNode | null {
  if (!summaryOf(tenant).paused) return null;
  return (
    <Notice tone="idle">
      <strong>Paused:</strong> nothing is repaired or renewed, and new namespaces wait. Unpausing undoes what was
      changed by hand, and so does an edit of the spec, Suspend, Resume or Rotate.
    </Notice>
  );
}
