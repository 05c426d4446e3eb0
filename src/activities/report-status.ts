import { isWell } from '../model/due.js';
import { finalReport, finalStatus } from '../render/status.js';
import { recordEvent } from './events.js';
import type { Pass } from './pass.js';

export interface Ending {
  /** How many objects the steps changed. */
  changed: number;
  /** The terminal failure that ended the steps early. */
  failure?: string;
  /** Objects that needed repair again and again. */
  contested?: string[];
}

const REASONS: Record<string, string> = {
  create: 'Created',
  update: 'Updated',
  rotate: 'Rotated',
  renew: 'Renewed',
  repair: 'Repaired',
  unpause: 'Unpaused',
  suspend: 'Suspended',
  resume: 'Resumed',
  claim: 'Claimed',
  purge: 'Purged',
};

export async function reportStatus(pass: Pass, ending: Ending = { changed: 0 }): Promise<{ failure?: string }> {
  const snapshot = await pass.snapshot();
  const report = finalReport(snapshot, ending.failure, ending.contested);
  const failure = report.phase === 'Failed' ? report.message : undefined;
  const { kind, generation } = pass.operation;
  // The Event goes first: once the status says that we are done, we are.
  if (kind !== 'repair' || ending.changed > 0) {
    if (!isWell(report.phase)) await recordEvent(pass, 'Warning', report.reason, report.message);
    else await recordEvent(pass, 'Normal', REASONS[kind] ?? kind, `Generation ${generation}: ${report.message}`);
  }
  await pass.writeStatus((tenant) => finalStatus(snapshot, tenant, report, new Date()));
  pass.forget();
  return { failure };
}
