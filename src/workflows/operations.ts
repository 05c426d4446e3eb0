import type { StepName } from '../activities/index.js';
import type { Ending } from '../activities/report-status.js';
import { FailureType, type Operation, type StepResult } from '../model/operation.js';
import { CONVERGE, DESTROY, RETAIN, REVOKE } from '../model/steps.js';
import { failureOf } from './attempts.js';

export type RunStep = (step: StepName, ending?: Ending) => Promise<StepResult>;

/** Create, update, rotate, renew and repair are all this one path. */
async function converge(run: RunStep): Promise<void> {
  const ending: Ending = { changed: 0 };
  await run('ensureFinalizer');
  try {
    for (let unfinished = true; unfinished;) {
      unfinished = false;
      for (const step of CONVERGE) {
        const result = await run(step);
        ending.changed += result.changes.filter(({ action }) => action !== 'skipped').length;
        unfinished ||= result.unfinished === true;
      }
      if (unfinished) await run('awaitNamespaces');
    }
  } catch (error) {
    ending.failure = failureOf(error, FailureType.terminal)?.message;
    if (ending.failure === undefined) throw error;
  }
  await run('reportStatus', ending);
}

async function finalize(run: RunStep, retain = false): Promise<void> {
  await run('checkDeletion');
  for (const step of [...REVOKE, ...(retain ? RETAIN : DESTROY)]) await run(step);
  if (!retain) await run('awaitDeletion');
  await run('deleteRecords');
}

export async function perform({ kind, retain }: Operation, run: RunStep): Promise<void> {
  if (kind !== 'finalize' && kind !== 'delete') return converge(run);
  if (kind === 'finalize') await finalize(run, retain);
  await run('releaseFinalizer');
}
