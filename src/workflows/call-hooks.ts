import type { HookTurn, Operation, StepResult } from '../tenant/operation.js';
import type { StepRunner } from './step-runner.js';

export interface HookCalls {
  /** Set if a required hook has refused. */
  failure?: string;
  /** The hooks that aren't required, which go on after the tenant is Ready or gone. */
  rest?: Promise<unknown>;
}

async function call(steps: StepRunner, hook: string): Promise<StepResult> {
  for (;;) {
    const result = await steps.run('callHook', { hook });
    if (!result.child) return result;
    await steps.startChild(result.child);
  }
}

/** Calls the hooks side by side, each once those that it comes after are done, and waits for the required ones. */
export async function callHooks(steps: StepRunner, { kind, revision, outputs }: Operation): Promise<HookCalls> {
  const { turns = [], failure } = await steps.run('recordHooks');
  const delivers = kind !== 'finalize' && revision !== '';
  const deliver = (): Promise<unknown> => Promise.resolve(delivers && steps.run('deliverOutputs'));
  // A hook that has been released takes its outputs with it.
  let delivered = Promise.resolve<unknown>(outputs && deliver());
  await delivered;

  const calls = new Map<string, Promise<string | undefined>>();
  const take = async ({ name, after }: HookTurn): Promise<string | undefined> => {
    await Promise.all(turns.filter((other) => after.includes(other.name)).map(callOf));
    const result = await call(steps, name);
    await (delivered = delivered.then(deliver));
    return result.failure;
  };
  function callOf(turn: HookTurn): Promise<string | undefined> {
    calls.set(turn.name, calls.get(turn.name) ?? take(turn));
    return calls.get(turn.name) as Promise<string | undefined>;
  }
  const rest = Promise.all(turns.map(callOf));
  const required = Promise.all(turns.filter((turn) => turn.required).map(callOf));
  // Whatever ends one call, a newer request above all, ends the wait for the others.
  await Promise.race([required, rest]);
  return { failure: failure ?? (await required).find(Boolean), rest };
}
