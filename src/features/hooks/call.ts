import { Context } from '@temporalio/activity';
import type { StepContext } from '../../activities/context.js';
import { ownQueue } from '../../platform/temporal/own-queue.js';
import { NotYet, Superseded } from '../../platform/temporal/failures.js';
import { Waiting } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { restartOnRace } from '../../platform/rbac/index.js';
import { renewalDue } from '../../tenant/due.js';
import { readTenant } from '../../tenant/intent.js';
import { workflowIdOf, type StepInput, type StepResult } from '../../tenant/operation.js';
import { isPaused } from '../../tenant/request.js';
import { hasEnded, readChild } from './child.js';
import { digestOf } from './due.js';
import { post, readSigners, type Outcome } from './http.js';
import { readHookInventory, type Call, type Entry, type HookInventory } from './inventory.js';
import { deleteOutputs, readOutputs, storeOutputs } from './outputs.js';
import type { HookCall } from './payloads.js';
import { callOf, changeOfCall, entryOf, predecessors, standingOf, type DueCall } from './plan.js';
import { publishHooks, saveHookInventory } from './record.js';
import { timeoutMsOf } from './schema.js';
import { isOpen, LIMITS } from './state.js';
import { inTurn, pauseAfter } from './turns.js';

/** How long one look at a child workflow waits for it to end. */
const CHILD_PATIENCE_MS = 2000;
const LONGEST_CHILD_PAUSE_MS = 10_000;

type Result = Pick<StepResult, 'failure' | 'child'>;

/** One attempt at a hook's call. Its `kube` isn't cancelled with the step, so an answer is recorded whenever it comes. */
class Attempt {
  readonly #kube: Kube;
  readonly #tenant: string;

  constructor(
    private readonly context: StepContext,
    private readonly hook: string,
    private readonly shutdown: AbortSignal,
  ) {
    this.#kube = context.kube.with({ signal: undefined });
    this.#tenant = context.operation.tenant;
  }

  /** Changes the hook's entry as it is now. `change` gives nothing to forget it. */
  #update(change: (entry: Entry, inventory: HookInventory) => Promise<Entry | undefined> | Entry): Promise<void> {
    return restartOnRace(async () => {
      const stored = await readHookInventory(this.#kube, this.#tenant);
      const [{ inventory }, entry] = [stored, entryOf(stored.inventory, this.hook)];
      if (!inventory || !entry) throw new Superseded('its hooks have changed');
      const next = await change(entry, inventory);
      const entries = inventory.entries.flatMap((one) => (one === entry ? (next ?? []) : one));
      await saveHookInventory(this.#kube, stored, { ...inventory, entries });
    });
  }

  /** Writes the call down before it is made. That fails once another is due, so an apply can't begin after its removal. */
  async #begin(
    due: DueCall,
    more: (entry: Entry, call: Call) => Partial<Entry>,
  ): Promise<{ call: Call; before: Entry }> {
    let begun: { call: Call; before: Entry } | undefined;
    await this.#update((entry, inventory) => {
      if (!isOpen(standingOf(inventory, entry)) || callOf(inventory, entry).input !== due.input)
        throw new Superseded('its hooks have changed');
      const { type, input } = due;
      const earlier = entry.call?.input === input ? entry.call : undefined;
      const sequence = Math.max(Date.now(), (entry.call?.sequence ?? 0) + 1);
      const call = { type, input, sequence, ...earlier, attempts: (earlier?.attempts ?? 0) + 1 };
      begun = { call, before: entry };
      return { ...entry, call, ...more(entry, call) };
    });
    return begun as { call: Call; before: Entry };
  }

  async #bodyOf({ type, tenant, outputsOf }: DueCall, { sequence }: Call): Promise<HookCall> {
    return { type, tenant, outputs: await readOutputs(this.#kube, this.#tenant, outputsOf), sequence };
  }

  async #end(call: Call, ended: Outcome, more: (entry: Entry) => Partial<Entry> = () => ({})): Promise<void> {
    const { outcome, message, retryAfterMs = pauseAfter(call.attempts) } = ended;
    await this.#update(async (entry, { tenant }) => {
      if (entry.call?.sequence !== call.sequence || entry.call.outcome === 'Succeeded') return entry;
      const notBefore = isOpen({ state: outcome }) ? Date.now() + retryAfterMs : undefined;
      const next = { ...entry, ...more(entry), call: { ...entry.call, outcome, message, notBefore } };
      if (outcome !== 'Succeeded') return next;
      if (call.type === 'tenant.apply')
        return { ...next, ...(await storeOutputs(this.#kube, this.#tenant, this.hook, ended)) };
      await deleteOutputs(this.#kube, this.#tenant, this.hook);
      const { name, spec, version, retry, unansweredUntil } = next;
      return entry.wantedAgain
        ? { name, spec, version, retry, unansweredUntil, uid: tenant.uid, state: 'wanted' }
        : undefined;
    });
  }

  async #post(entry: Entry, due: DueCall, target: NonNullable<Entry['spec']['http']>): Promise<Outcome> {
    const signers = await readSigners(this.#kube, target);
    const began = Date.now();
    // The receiver gets as long again to finish what it was too slow to answer.
    const until = began + 2 * timeoutMsOf(target);
    const { call, before } = await this.#begin(due, ({ unansweredUntil = 0 }) => ({
      unansweredUntil: Math.max(until, unansweredUntil),
    }));
    const id = `msg_${digestOf([entry.uid, this.hook])}_${call.sequence}`;
    const body = await this.#bodyOf(due, call);
    const outcome = await post({ target, signers, id, body, began, signal: this.shutdown });
    await this.#end(call, outcome, (now) =>
      outcome.unanswered || now.call?.attempts !== call.attempts ? {} : { unansweredUntil: before.unansweredUntil },
    );
    return outcome;
  }

  /** The tenant's workflow starts the child, and comes back here to learn how it ended. */
  async #run(entry: Entry, due: DueCall, target: NonNullable<Entry['spec']['workflow']>): Promise<Outcome | Result> {
    const queue = ownQueue();
    const idOf = ({ sequence }: Call): string =>
      workflowIdOf(queue.taskQueue, `${this.#tenant}/${this.hook}/${sequence}`, 'hook-call');
    const begun = entry.call?.input === due.input && entry.workflowId ? entry.call : undefined;
    const outcome = begun && (await readChild(queue, idOf(begun), target, CHILD_PATIENCE_MS));
    if (begun && outcome) {
      const closed = outcome.outcome !== 'Waiting';
      if (closed || outcome.message !== begun.message)
        await this.#end(begun, { ...outcome, retryAfterMs: 0 }, () => (closed ? { workflowId: undefined } : {}));
      return { ...outcome, retryAfterMs: Math.min(pauseAfter(Context.current().info.attempt), LONGEST_CHILD_PAUSE_MS) };
    }
    const { call } = await this.#begin(due, (_, fresh) => ({ workflowId: idOf(fresh) }));
    return { child: { ...target, workflowId: idOf(call), argument: await this.#bodyOf(due, call) } };
  }

  /** Throws while an earlier call may still be at work, or the receiver has asked for a pause. */
  async #awaitEarlier(inventory: HookInventory, entry: Entry, due: DueCall): Promise<void> {
    const { call, unansweredUntil = 0, workflowId } = entry;
    const open = predecessors(inventory, entry).find((name) => {
      const other = entryOf(inventory, name);
      return other && isOpen(standingOf(inventory, other));
    });
    if (open) throw new Waiting(`waiting for the hook "${open}"`);
    if (call?.input === due.input) {
      const ms = (call.notBefore ?? 0) - Date.now();
      if (ms > 0) throw new NotYet(call.message ?? '', Math.min(ms, LIMITS.longestPauseMs), call.outcome === 'Waiting');
    } else if (unansweredUntil > Date.now())
      throw new NotYet(
        'waiting until an earlier call, which got no answer, must have ended',
        unansweredUntil - Date.now(),
        true,
      );
    else if (workflowId && !(await hasEnded(ownQueue(), workflowId, due.type === 'tenant.remove', CHILD_PATIENCE_MS)))
      throw new Waiting(`waiting for its earlier workflow ${workflowId} to end`);
  }

  /** A step's input has no authority, and a wait of days must not keep the credential from being renewed. */
  async #confirm({ type }: DueCall): Promise<void> {
    const tenant = await readTenant(this.#kube, this.#tenant);
    const isLive = tenant !== undefined && !tenant.metadata.deletionTimestamp;
    if (type === 'tenant.apply' && !isLive) throw new Superseded('the Tenant is being deleted');
    if (isLive && Context.current().info.attempt > 1 && !isPaused(tenant) && renewalDue(tenant, new Date()))
      throw new Superseded('its credential is due for renewal');
  }

  async make(): Promise<Result> {
    const { inventory } = await readHookInventory(this.#kube, this.#tenant);
    const entry = entryOf(inventory, this.hook);
    const standing = inventory && entry && standingOf(inventory, entry);
    if (!inventory || !entry || !standing || !isOpen(standing)) {
      await publishHooks(this.#kube, this.context.operation);
      return { failure: standing?.state === 'Failed' ? standing.message : undefined };
    }
    const due = callOf(inventory, entry);
    await this.#confirm(due);
    const change = changeOfCall(entry, due.type);
    const { http, workflow } = entry.spec;
    let ended: Outcome | Result;
    try {
      await this.#awaitEarlier(inventory, entry, due);
      await this.context.recorder.announce([change]);
      ended = http
        ? await this.#post(entry, due, http)
        : await this.#run(entry, due, workflow as NonNullable<typeof workflow>);
    } catch (error) {
      if (error instanceof Waiting || error instanceof NotYet)
        await publishHooks(this.#kube, this.context.operation, { hook: this.hook, message: error.message });
      throw error;
    }
    if (!('outcome' in ended)) return ended;
    await publishHooks(this.#kube, this.context.operation);
    const { outcome, message = '', retryAfterMs = pauseAfter((standing.attempts ?? 0) + 1) } = ended;
    if (outcome === 'Failed') return { failure: message };
    if (outcome !== 'Succeeded')
      throw new NotYet(message, Math.min(retryAfterMs, LIMITS.longestPauseMs), outcome === 'Waiting');
    this.context.changes.changes.push(change);
    return entry.wantedAgain ? this.make() : {};
  }
}

/** By tenant and hook. An attempt that a newer request interrupts goes on, and the next waits for it. */
const underWay = new Map<string, Promise<unknown>>();

export async function callHook(context: StepContext, { hook = '' }: StepInput = {}): Promise<Result> {
  context.forget();
  const activity = Context.current();
  const shutdown = new AbortController();
  activity.cancellationSignal.addEventListener(
    'abort',
    () => activity.cancellationDetails?.workerShutdown && shutdown.abort(),
  );
  const key = `${activity.info.taskQueue} ${context.operation.tenant} ${hook}`;
  const made = (underWay.get(key) ?? Promise.resolve()).then(() => {
    activity.cancellationSignal.throwIfAborted();
    return inTurn(hook, () => new Attempt(context, hook, shutdown.signal).make());
  });
  const ended: Promise<unknown> = made
    .catch(() => {})
    .finally(() => underWay.get(key) === ended && underWay.delete(key));
  underWay.set(key, ended);
  return Promise.race([made, activity.cancelled]);
}
