import type { Actor } from '../../tenant/operation.js';
import { describeField } from '../classes/fields.js';
import type { Grant, HistoryQuery, OperationRecord } from './schema.js';

/** A query's filters, as the HTTP API and the gateway take them. */
export const historyParameters = ({
  since,
  until,
  actor,
  actions,
}: Omit<HistoryQuery, 'tenant'>): Record<string, string | undefined> => ({
  since: since?.toISOString(),
  until: until?.toISOString(),
  actor,
  action: actions?.join(),
});

export function matches(record: OperationRecord, { since, until, actor, actions }: HistoryQuery): boolean {
  const start = Date.parse(record.startedAt);
  return (
    (!since || start + record.durationMs >= since.getTime()) &&
    (!until || start <= until.getTime()) &&
    (actor === undefined || [record.actor, ...(record.authors ?? [])].some(({ name }) => name === actor)) &&
    (actions?.includes(record.operation) ?? true)
  );
}

const ACTORS: Record<Actor['source'], (name: string) => string> = {
  authenticated: (name) => name,
  fieldManager: (name) => `${name} (field manager, not authenticated)`,
  system: () => 'Tenantry itself',
  unknown: () => 'an unrecorded client',
};

export const describeActor = ({ source, name }: Actor): string => ACTORS[source](name);

export const describeAuthors = ({ actor, authors = [actor] }: OperationRecord): string =>
  authors.map(describeActor).join(', ');

function describeGrant({ role, subjects, namespaces, expiresAt }: Grant, verb: string): string {
  const limits = `${namespaces ? ` in ${namespaces.join(', ')}` : ''}${expiresAt ? ` until ${expiresAt}` : ''}`;
  return `${verb} ${role}${limits}: ${subjects.join(', ')}`;
}

/** A line for each value and each grant. */
export const describeChanges = ({ fields = [], gained = [], lost = [], baseline }: OperationRecord): string[] => [
  ...(baseline ? ["its earlier values weren't recorded, so these are all that it has"] : []),
  ...fields.map(describeField),
  ...gained.map((grant) => describeGrant(grant, 'gained')),
  ...lost.map((grant) => describeGrant(grant, 'lost')),
];
