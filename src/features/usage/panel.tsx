import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { json, tenantPath } from '../../console/api.js';
import { useLoaded } from '../../console/loading.js';
import { Failure } from '../../console/notice.js';
import { Card } from '../../console/page.js';
import type { PanelProps } from '../../console/tenant-actions.js';
import { Time } from '../../console/time.js';
import type { UsageSeries } from './schema.js';

type Series = UsageSeries['items'][number];

const PERIODS = { '1 hour': 3600, '24 hours': 86_400, '7 days': 7 * 86_400, '30 days': 30 * 86_400 };
type Period = keyof typeof PERIODS;
const REFRESH_MS = 300_000;
const HEIGHT = 100;

const shown = (amount: number): number => Number(amount.toPrecision(3));

/** Use as bars, and the quota as a line. Where nothing was recorded, the ground is shaded. */
function Plot({ series: { resource, unit, points } }: { series: Series }): VNode {
  const most = (line: 'used' | 'quota'): number => Math.max(0, ...points.map((point) => point[line] ?? 0));
  const top = Math.max(most('used'), most('quota')) * 1.1 || 1;
  const y = (amount: number): number => HEIGHT * (1 - amount / top);
  const path = (draw: (point: Series['points'][number], x: number) => string | false): string =>
    points.map((point, x) => draw(point, x) || '').join('');
  const quota = points.findLast((point) => point.quota)?.quota;
  const caption = `at most ${shown(most('used'))}${quota ? ` of ${shown(quota)}` : ''} ${unit === 'core' ? 'cores' : unit}`;
  return (
    <figure class="plot">
      <figcaption>
        <code class="grow">{resource}</code> <span class="muted small">{caption}</span>
      </figcaption>
      <svg
        viewBox={`0 0 ${points.length} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${resource}: ${caption}`}
      >
        <path class="gap" d={path(({ used }, x) => used === undefined && `M${x} 0h1V${HEIGHT}h-1z`)} />
        <path class="used" d={path(({ used }, x) => used !== undefined && `M${x} ${y(used)}h1V${HEIGHT}h-1z`)} />
        <path class="quota" d={path((point, x) => point.quota !== undefined && `M${x} ${y(point.quota)}h1`)} />
      </svg>
      <p class="muted small">
        {points[0] && <Time at={points[0].at} />}
        <span>now</span>
      </p>
    </figure>
  );
}

export function Usage({ tenant: { metadata } }: PanelProps): VNode | null {
  const [period, setPeriod] = useState<Period>('24 hours');
  const { value, error } = useLoaded(
    (signal) => {
      const from = new Date(Date.now() - PERIODS[period] * 1000).toISOString();
      return json<UsageSeries>(tenantPath(metadata.name, `/usage/series?from=${from}`), { signal });
    },
    [period],
    REFRESH_MS,
  );
  if (period === '24 hours' && !value?.items.length && error === undefined) return null;
  return (
    <Card title="Use over time">
      <select aria-label="Period" value={period} onChange={(event) => setPeriod(event.currentTarget.value as Period)}>
        {Object.keys(PERIODS).map((name) => (
          <option>{name}</option>
        ))}
      </select>
      <Failure error={error} />
      {value?.items.map((series) => (
        <Plot series={series} />
      ))}
      <p class="muted small">
        Bars are what was requested, and the line is the quota. Nothing was recorded where it is grey.
      </p>
    </Card>
  );
}
