import { describeChange } from '../../cli/changes.js';
import { type GlobalFlags, withEitherClient } from '../../cli/connection.js';
import { milliseconds, note, paint, plain, print, printAs } from '../../cli/terminal.js';
import { countChanges } from '../../platform/change-set.js';
import { InputError, NotFoundError } from '../../platform/errors.js';
import type { Actor } from '../../tenant/operation.js';
import type { OperationRecord, StepRecord } from './schema.js';

const ACTORS: Record<Actor['source'], (name: string) => string> = {
  authenticated: (name) => name,
  fieldManager: (name) => `${name} (field manager, not authenticated)`,
  system: () => 'Tenantry itself',
  unknown: () => 'an unrecorded client',
};

function describeStep(step: StepRecord): string[] {
  const tries = step.attempts > 1 ? `${step.attempts} attempts` : '';
  const remarks = [step.state === 'done' ? '' : step.state, tries, countChanges([step])].filter(Boolean).join('; ');
  return [
    `  ${step.step.padEnd(22)} ${milliseconds(step.durationMs).padStart(7)}  ${remarks}`.trimEnd(),
    ...step.failures.map((failure) => `    ${paint('red', '✗', process.stdout)} ${plain(failure)}`),
    ...step.changes.map((change) => `    ${describeChange(change, process.stdout)}`),
  ];
}

function describeOperation(record: OperationRecord): string {
  const { startedAt, tenant, cluster, operation, generation, actor, outcome, durationMs, message, steps } = record;
  const nameOf = (who: Actor): string => plain(ACTORS[who.source](who.name));
  const by = nameOf(actor);
  const from = record.class
    ? [`  class ${record.class.name}, revision ${record.class.revision}, made by ${nameOf(record.class.author)}`]
    : [];
  const title = `${startedAt}  ${tenant}${cluster ? `@${cluster}` : ''}  ${operation}, generation ${generation}, by ${by}: ${outcome}, ${milliseconds(durationMs)}`;
  const why = outcome === 'failed' && message ? [`  ${plain(message)}`] : [];
  return [paint('bold', title, process.stdout), ...from, ...steps.flatMap(describeStep), ...why, '\n'].join('\n');
}

export function history(flags: GlobalFlags & { all?: boolean; since?: Date }, tenant?: string): Promise<void> {
  if ((tenant === undefined) === !flags.all) throw new InputError("Give either a tenant's name or --all.");
  return withEitherClient(flags, async (client) => {
    const kept: OperationRecord[] = [];
    let count = 0;
    for await (const record of client.history({ tenant, since: flags.since })) {
      count += 1;
      if (flags.output === 'jsonl') print(JSON.stringify(record));
      else if (flags.output) kept.push(record);
      else print(describeOperation(record));
    }
    if (count === 0 && tenant && !flags.since && !(await client.find(tenant)))
      throw new NotFoundError(`There is no tenant "${tenant}", and no history of one.`);
    if (flags.output && flags.output !== 'jsonl') await printAs(flags.output, kept);
    else if (count === 0) note('No operations on record.');
  });
}
