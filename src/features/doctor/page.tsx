import type { VNode } from 'preact';
import { Badge, type Tone } from '../../console/badge.js';
import { Card, Page } from '../../console/page.js';
import { QueryForm } from '../../console/query-form.js';
import type { Finding } from './schema.js';

const TONES: Record<Finding['state'], Tone> = { ok: 'good', fault: 'bad', skipped: 'idle' };

const showFindings = ({ items }: { items: Finding[] }): VNode => (
  <ul class="rows">
    {items.map(({ check, state, message, remedy }) => (
      <li>
        <div class="grow">
          <strong>{check}:</strong> {message}
          {remedy && <p class="muted small">{remedy}</p>}
        </div>
        <Badge tone={TONES[state]}>{state}</Badge>
      </li>
    ))}
  </ul>
);

export function HealthPage(): VNode {
  return (
    <Page title="Health" nested>
      <Card title="The checks of tenantry doctor">
        <QueryForm button="Check now" method="POST" path={() => 'v1/doctor'} show={showFindings} />
      </Card>
    </Page>
  );
}
