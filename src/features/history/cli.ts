import { counted, describeChange } from '../../cli/changes.js';
import { type EitherClient, type GlobalFlags, withEitherClient } from '../../cli/connection.js';
import { milliseconds, note, paint, plain, print, printAs } from '../../cli/terminal.js';
import { countChanges } from '../../platform/change-set.js';
import { toTimestamp } from '../../platform/duration.js';
import { InputError, NotFoundError, UserError } from '../../platform/errors.js';
import { OPERATIONS } from '../../tenant/operation.js';
import type { HistoryQuery, OperationRecord, StepRecord } from './schema.js';
import { describeActor, describeAuthors, describeChanges } from './state.js';

function describeStep(step: StepRecord): string[] {
  const tries = step.attempts > 1 ? `${step.attempts} attempts` : '';
  const remarks = [step.state === 'done' ? '' : step.state, tries, countChanges([step])].filter(Boolean).join('; ');
  return [
    `  ${step.step.padEnd(22)} ${milliseconds(step.durationMs).padStart(7)}  ${remarks}`.trimEnd(),
    ...step.failures.map((failure) => `    ${paint('red', '✗', process.stdout)} ${plain(failure)}`),
    ...step.changes.map((change) => `    ${describeChange(change, process.stdout)}`),
    ...(step.revoked ? [`    taken out of these bindings: ${plain(step.revoked.join(', '))}`] : []),
  ];
}

const placeOf = ({ tenant, cluster }: OperationRecord): string => (cluster ? `${tenant}@${cluster}` : tenant);

function describeOperation(record: OperationRecord): string {
  const { startedAt, operation, generation, outcome, durationMs, message, steps } = record;
  const from = record.class
    ? [`class ${record.class.name}, revision ${record.class.revision}, made by ${describeActor(record.class.author)}`]
    : [];
  const title = `${startedAt}  ${placeOf(record)}  ${operation}, generation ${generation}, by ${describeAuthors(record)}: ${outcome}, ${milliseconds(durationMs)}`;
  const indented = (line: string): string => `  ${plain(line)}`;
  return [
    paint('bold', plain(title), process.stdout),
    ...[...from, ...describeChanges(record)].map(indented),
    ...steps.flatMap(describeStep),
    ...(outcome === 'failed' && message ? [indented(message)] : []),
    '\n',
  ].join('\n');
}

const IN_ONE_LINE = 3;

function oneLine(record: OperationRecord): string {
  const { startedAt, operation, outcome, steps } = record;
  const changes = describeChanges(record);
  const more = changes.length > IN_ONE_LINE ? [`and ${changes.length - IN_ONE_LINE} more`] : [];
  const what =
    [...changes.slice(0, IN_ONE_LINE), ...more].join('; ') ||
    countChanges(steps.map((step) => ({ ...step, unchanged: 0 })));
  return plain(
    [toTimestamp(new Date(startedAt)), placeOf(record), operation, outcome, `by ${describeAuthors(record)}`, what]
      .join('  ')
      .trimEnd(),
  );
}

type Flags = GlobalFlags &
  Omit<HistoryQuery, 'actions'> & { all?: boolean; oneline?: boolean; verify?: boolean; action?: string[] };

async function verify(client: EitherClient, { output }: Flags): Promise<void> {
  const result = await client.verifyHistory();
  const { store, files, operations, faults } = result;
  if (output) await printAs(output, result);
  if (faults.length > 0) throw new UserError(faults.map((fault) => `In the audit store, ${fault}.`).join('\n'));
  if (!output)
    print(`The audit store ${store} is whole: ${counted(operations, 'operation')} in ${counted(files, 'file')}.`);
}

export function history(flags: Flags, tenant?: string): Promise<void> {
  const { since, until, actor, action: actions, output } = flags;
  const isFiltered = [since, until, actor, actions].some(Boolean);
  if (flags.verify && (tenant ?? isFiltered))
    throw new InputError('--verify checks the whole audit store, and takes no name or filter.');
  if (flags.verify) return withEitherClient(flags, (client) => verify(client, flags));
  if (tenant === undefined ? !flags.all && !isFiltered : flags.all)
    throw new InputError("Give either a tenant's name or --all.");
  if (since && until && since > until) throw new InputError('--since is later than --until.');
  const unknown = actions?.find((action) => !(OPERATIONS as readonly string[]).includes(action));
  if (unknown) throw new InputError(`There is no action "${unknown}". There are: ${OPERATIONS.join(', ')}.`);
  return withEitherClient(flags, async (client) => {
    const [kept, warnings] = [[] as OperationRecord[], [] as string[]];
    let count = 0;
    for await (const record of client.history({ tenant, since, until, actor, actions }, (warning) =>
      warnings.push(warning),
    )) {
      count += 1;
      if (output === 'jsonl') print(JSON.stringify(record));
      else if (output) kept.push(record);
      else print((flags.oneline ? oneLine : describeOperation)(record));
    }
    const isAbsent = count + warnings.length === 0 && tenant !== undefined && !(await client.find(tenant));
    if (isAbsent && isFiltered) note(`There is no tenant "${tenant}" now.`);
    else if (isAbsent) throw new NotFoundError(`There is no tenant "${tenant}", and no history of one.`);
    if (output && output !== 'jsonl') await printAs(output, kept);
    if (warnings.length > 0) throw new UserError(warnings.join('\n'));
    if (count === 0 && (!output || output === 'jsonl')) note('No operations on record.');
  });
}
