import { finalReport, finalStatus } from '../render/status.js';
import { conflictsOf } from '../render/steps.js';
import { recordEvent } from './events.js';
import type { Pass } from './pass.js';

export interface Ending {
  /** How many objects the steps changed. */
  changed: number;
  /** The terminal failure that ended the steps early. */
  failure?: string;
}

const REASONS: Record<string, string> = {
  create: 'Created',
  update: 'Updated',
  rotate: 'Rotated',
  renew: 'Renewed',
  repair: 'Repaired',
};

export async function reportStatus(pass: Pass, ending: Ending = { changed: 0 }): Promise<{ failure?: string }> {
  const snapshot = await pass.snapshot();
  const failure =
    ending.failure ??
    (conflictsOf(snapshot)
      .map(({ message }) => message)
      .join('; ')
      .slice(0, 2000) ||
      undefined);
  const report = finalReport(snapshot, failure);
  const { kind, generation } = pass.operation;
  // The Event goes first: once the status says that we are done, we are.
  if (kind !== 'repair' || ending.changed > 0) {
    if (failure) await recordEvent(pass, 'Warning', 'Failed', failure);
    else await recordEvent(pass, 'Normal', REASONS[kind] ?? kind, `Generation ${generation}: ${report.message}`);
  }
  await pass.writeStatus((tenant) => finalStatus(snapshot, tenant, report, new Date()));
  pass.forget();
  return { failure };
}
