import type { Submission } from '../client/requests.js';
import { verbOf } from '../client/verbs.js';
import { holdOf } from '../features/deletion/state.js';
import type { OperationRecord, StepRecord } from '../features/history/schema.js';
import { hooksOf } from '../features/hooks/state.js';
import { quotaTroubles } from '../features/quota/status.js';
import { countChanges } from '../platform/change-set.js';
import type { Tenant } from '../tenant/schema.js';
import type { EitherClient } from './connection.js';
import { milliseconds, note, paint, plain, print } from './terminal.js';

const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const SLOW_START_MS = 8000;

function describeStep(step: StepRecord): string {
  const name = step.step.padEnd(22);
  if (step.state === 'done')
    return `${paint('green', '✓')} ${name} ${paint('dim', milliseconds(step.durationMs).padStart(7))}  ${countChanges([step])}`.trimEnd();
  const mark = step.state === 'failed' ? paint('red', '✗') : paint('yellow', '…');
  const cause = plain(step.failures.at(-1) ?? (step.step === 'holdData' ? 'holding its data' : ''));
  return `${mark} ${name} ${step.state === 'waiting' ? cause : [step.state, cause].filter(Boolean).join(': ')}`;
}

/** With more tenants than this, only the steps that have trouble are shown. */
const FEW = 5;

/** Shows steps as they end: under a live line on a terminal, and as plain lines in a pipe. */
export class Progress {
  readonly #shown = new Map<string, string>();
  readonly #current = new Map<string, string>();
  #frame = 0;

  constructor(private readonly tenants = 1) {}

  #redraw(): void {
    if (!process.stderr.isTTY) return;
    const [first] = this.#current;
    const others = this.#current.size > 1 ? ` (and ${this.#current.size - 1} more)` : '';
    const live = first ? `${FRAMES[this.#frame++ % FRAMES.length]} ${first[0]}: ${first[1]}${others}` : '';
    process.stderr.write(`\r\x1b[K${live.slice(0, (process.stderr.columns || 80) - 1)}`);
  }

  #line(text: string): void {
    process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${text}\n`);
  }

  #show(name: string, operations: OperationRecord[]): void {
    for (const { id, cluster, operation, steps } of operations) {
      for (const [index, step] of steps.entries()) {
        if (this.#current.has(name))
          this.#current.set(
            name,
            `${operation}, ${step.state === 'done' ? 'after ' : ''}${step.step}${step.progress ? `, ${step.progress}` : ''}`,
          );
        const [key, text] = [`${id}/${index}`, describeStep(step)];
        if (step.state === 'done' && this.tenants > FEW) continue;
        if (step.state === 'running' || this.#shown.get(key) === text) continue;
        this.#shown.set(key, text);
        this.#line(`${name}${cluster ? `@${cluster}` : ''}  ${text}`);
      }
    }
  }

  /** Waits for a request, showing its steps, and prints the result. */
  async follow(client: EitherClient, submission: Submission, timeoutSeconds: number): Promise<void> {
    const { name, action } = submission;
    this.#current.set(name, 'waiting for a worker');
    const spinner = setInterval(() => this.#redraw(), 100 * this.#current.size);
    const slow = setTimeout(
      () => this.#line(`${name}  … no worker has taken the request yet; is "tenantry worker" running?`),
      SLOW_START_MS,
    );
    const onOperations = (operations: OperationRecord[]): void => {
      if (operations.length > 0) clearTimeout(slow);
      this.#show(name, operations);
    };
    let tenant: Tenant | undefined;
    try {
      tenant = await client.wait(submission, { timeoutMs: timeoutSeconds * 1000, onOperations });
    } finally {
      clearTimeout(slow);
      clearInterval(spinner);
      this.#current.delete(name);
      if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
    }
    const { command, outcome, noun } = verbOf(submission) ?? {};
    const approval = tenant && outcome?.awaitsApproval?.(tenant);
    if (approval) return print(`tenant/${name} ${noun} requested; ${approval}`);
    print(command?.result?.(name, tenant, submission.tenant) ?? `tenant/${name} ${action}, ${tenant?.status?.phase}`);
    const controlPlane = tenant?.status?.controlPlane;
    if (
      controlPlane?.writesRefusedMs &&
      controlPlane.storageName !== submission.tenant.status?.controlPlane?.storageName
    )
      note(`${name}: writes were refused for ${milliseconds(controlPlane.writesRefusedMs)}`);
    const held = tenant && holdOf(tenant, new Date());
    if (held) note(`${name}: ${held}`);
    else for (const warning of quotaTroubles(tenant?.status)) note(`warning: ${name} is ${warning}`);
    for (const { name: hook, state, message } of tenant ? hooksOf(tenant) : [])
      if (message && state !== 'Released') note(`${name}: the hook ${hook} is ${state}: ${plain(message)}`);
  }
}

export interface WaitFlags {
  wait: boolean;
  timeout: number;
}

export async function finish(
  client: EitherClient,
  submission: Submission,
  { wait, timeout }: WaitFlags,
  progress = new Progress(),
): Promise<void> {
  if (wait) return progress.follow(client, submission, timeout);
  const verb = verbOf(submission);
  print(`tenant/${submission.name} ${verb ? `${verb.noun} requested` : submission.action}`);
}
