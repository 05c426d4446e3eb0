import type { Access, Grant, OperationRecord } from '../history/schema.js';
import type { AccessRow } from './schema.js';

export function rowsOf(tenant: string, { grants, namespaces, suspended }: Access, ending: Grant[] = []): AccessRow[] {
  const each = (list: Grant[], more: Partial<AccessRow>): AccessRow[] =>
    list.flatMap(({ subjects, ...grant }) =>
      subjects.map((subject) => ({ tenant, subject, ...grant, suspended, ...more })),
    );
  const kubeconfig = namespaces.length > 0 ? [{ role: 'owner', subjects: ['credential'], source: 'kubeconfig' }] : [];
  return [...each([...grants, ...kubeconfig], {}), ...each(ending, { ending: true })];
}

/** When an operation had taken away all that it was to. */
function revokedAt({ steps, outcome, startedAt, durationMs, lost }: OperationRecord): number {
  const step = steps.find((one) => one.step === 'revokeAccess' && one.state === 'done');
  if (step) return Date.parse(step.startedAt) + step.durationMs;
  // Its steps' reports may have been lost.
  return outcome === 'succeeded' && lost?.length ? Date.parse(startedAt) + durationMs : Infinity;
}

/** One tenant's access, going through its operations. A grant counts from the start of the one that gave it to the end of its revocation. */
export class PastAccess {
  #access?: Access;
  #ending: Grant[] = [];

  constructor(
    private readonly tenant: string,
    private readonly at: Date,
  ) {}

  add(record: OperationRecord): void {
    if (record.cluster) return;
    this.#access = record.access ?? this.#access;
    this.#ending = revokedAt(record) <= this.at.getTime() ? [] : [...this.#ending, ...(record.lost ?? [])];
  }

  /** Nothing, if none of the operations has recorded it. */
  get rows(): AccessRow[] | undefined {
    return this.#access && rowsOf(this.tenant, this.#access, this.#ending);
  }
}
