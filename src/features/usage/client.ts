import { stringify } from 'csv-stringify/sync';
import { checkName, type Session } from '../../client/session.js';
import { toTimestamp } from '../../platform/duration.js';
import { InputError, NotFoundError } from '../../platform/errors.js';
import { may } from '../../platform/kube/access-review.js';
import { ApiError, tolerate } from '../../platform/kube/errors.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { GROUP, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { dayOf, HEAD, listPlaces, partOf, readChunk, type TenantUsage } from './chunks.js';
import type { Gap, UsageQuery, UsageReport, UsageRow, UsageSeries } from './schema.js';
import { cut, gapsIn, integral, type Run, type Span } from './spans.js';
import { tableOf, unitOf } from './state.js';

const POINTS = 96;

const secondOf = (time: Date): number => Math.floor(time.getTime() / 1000);
const timeOf = (second: number): string => toTimestamp(second * 1000);
const rounded = (amount: number): number => Number(amount.toFixed(6));

interface Series {
  tenant: TenantUsage;
  /** Empty for a quota. */
  namespace: string;
  resource: string;
  runs: Run[];
}

/** Goes through the records a chunk at a time. Gives the span that was read, and the gaps in it by cluster, with '' for all. */
async function readSeries(
  session: Session,
  { tenant, from, to }: UsageQuery,
  see: (series: Series, span: Span) => void,
): Promise<{ span: Span; gaps: Map<string, Span[]>; found: boolean }> {
  const span: Span = [secondOf(from), Math.min(secondOf(to), secondOf(new Date()))];
  if (!(span[0] < span[1])) throw new InputError('The time must begin before it ends, and before now.');
  const seesAll = await may(session.kube, { group: GROUP, resource: 'tenants', verb: 'list' });
  if (!seesAll && tenant === undefined)
    throw new ApiError(403, { message: "All tenants' usage takes the right to list tenants." });
  // A member sees nothing of an earlier tenant of the same name.
  const onlyUid = seesAll ? undefined : (await session.get(tenant ?? '')).metadata.uid;
  const all = await listPlaces(session.reader).catch(tolerate(403));
  if (!all)
    throw new ApiError(403, {
      message: `Usage is kept in ${SYSTEM_NAMESPACE}, which you may not read. Go through the HTTP API, with --server URL and a token.`,
    });
  const places = all.filter(
    ({ day, parts, part }) =>
      day >= dayOf(span[0]) &&
      day <= dayOf(span[1]) &&
      (tenant === undefined || partOf(checkName(tenant), parts) === part),
  );

  /** For each day and number of parts: the gaps of each part. A time is covered only if every part has it. */
  const groups = new Map<string, { needed: number; gaps: Span[][] }>();
  const missed = new Map<string, Span[]>();
  let found = false;
  for (const place of places) {
    const { chunk } = await readChunk(session.reader, place);
    const group = groups.get(`${place.day} ${place.parts}`) ?? {
      needed: tenant === undefined ? place.parts : 1,
      gaps: [],
    };
    groups.set(`${place.day} ${place.parts}`, group);
    group.gaps.push(gapsIn(chunk.covered, span));
    for (const [cluster, spans] of Object.entries(chunk.missed))
      missed.set(cluster, [...(missed.get(cluster) ?? []), ...spans]);
    for (const [uid, one] of Object.entries(chunk.tenants)) {
      if ((tenant ?? one.name) !== one.name || (onlyUid ?? uid) !== uid) continue;
      found = true;
      for (const [key, runs] of Object.entries(one.series)) {
        const [, namespace = '', resource = ''] = key.split(' ');
        see({ tenant: one, namespace, resource, runs }, span);
      }
    }
  }
  const covered = [...groups.values()].flatMap(({ needed, gaps }) =>
    gaps.length < needed ? [] : gapsIn(gaps.flat(), span),
  );
  const byCluster = [...missed].map(([cluster, spans]) => [cluster, gapsIn(gapsIn(spans, span), span)] as const);
  // The time since the last sample is no gap yet, so the report ends before it.
  const every = Number(
    (await session.reader.get<DataObject>('ConfigMap', HEAD, SYSTEM_NAMESPACE))?.data?.everySeconds ?? 0,
  );
  const [lastFrom = 0, lastTo] = gapsIn(covered, span).at(-1) ?? [];
  const read: Span = lastTo === span[1] && secondOf(new Date()) - lastFrom <= 2 * every ? [span[0], lastFrom] : span;
  return { span: read, found, gaps: new Map([['', gapsIn(covered, read)], ...byCluster]) };
}

export async function reportUsage(session: Session, query: UsageQuery): Promise<UsageReport> {
  const { byLabel, prices } = query;
  const rows = new Map<string, UsageRow>();
  const { span, gaps, found } = await readSeries(
    session,
    query,
    ({ tenant: { name, labels }, namespace, resource, runs }, within) => {
      const hours = integral(runs, within) / 3600;
      if (!namespace || hours === 0) return;
      const group =
        byLabel === undefined
          ? { tenant: name, namespace }
          : { label: Object.hasOwn(labels, byLabel) ? labels[byLabel] : '' };
      const key = [...Object.values(group), resource].join(' ');
      const unit = [unitOf(resource).name, 'hours'].filter(Boolean).join('-');
      rows.set(key, { ...group, resource, unit, amount: (rows.get(key)?.amount ?? 0) + hours });
    },
  );
  if (query.tenant !== undefined && !found && !(await session.find(query.tenant)))
    throw new NotFoundError(`There is no tenant "${query.tenant}", and no usage of one in that time.`);
  const items = [...rows]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, row]) => {
      const price = prices?.[row.resource];
      return {
        ...row,
        amount: rounded(row.amount),
        cost: price === undefined ? undefined : rounded(price * row.amount),
      };
    });
  const listed = [...gaps].flatMap(([cluster, spans]) =>
    spans.map(([from, to]): Gap => ({ from: timeOf(from), to: timeOf(to), cluster: cluster || undefined })),
  );
  return { from: timeOf(span[0]), to: timeOf(span[1]), items, gaps: listed };
}

/** One tenant's use and quota over time. */
export async function seriesOf(session: Session, query: UsageQuery & { tenant: string }): Promise<UsageSeries> {
  const byResource = new Map<string, Record<'used' | 'quota', Run[]>>();
  const { span, gaps } = await readSeries(session, query, ({ namespace, resource, runs }) => {
    const lines = byResource.get(resource) ?? { used: [], quota: [] };
    byResource.set(resource, lines);
    lines[namespace ? 'used' : 'quota'].push(...runs);
  });
  const steps = cut(span, Math.ceil((span[1] - span[0]) / POINTS));
  const items = [...byResource]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([resource, { used, quota }]) => ({
      resource,
      unit: unitOf(resource).name,
      points: steps.map((step) => {
        const seconds = step[1] - step[0] - integral(gaps.get('') ?? [], step);
        const average = (runs: Run[]): number => rounded(integral(runs, step) / seconds);
        return { at: timeOf(step[0]), ...(seconds > 0 && { used: average(used), quota: average(quota) || undefined }) };
      }),
    }));
  return { items };
}

/** A cell that a spreadsheet would run as a formula gets a quote before it. Each gap is a row, so that none gets lost on the way. */
export function toCsv(report: UsageReport, byLabel?: string): string {
  const [header = [], ...rows] = tableOf(report, byLabel);
  const resource = header.indexOf('RESOURCE', 1);
  const gaps = report.gaps.map(({ from, to, cluster }) => [
    ...header.map((_, index) => (index === resource ? `gap${cluster ? ` on ${cluster}` : ''}` : '')),
    from,
    to,
  ]);
  return stringify([[...header, 'FROM', 'TO'], ...rows.map((row) => [...row, report.from, report.to]), ...gaps], {
    escape_formulas: true,
  });
}
