import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Plan } from '../client/plan.js';
import { ApiError, call, hasStatus, json, tenantPath } from './api.js';
import { PlanView } from './changes.js';
import { useLoaded, useTask } from './loading.js';
import { nameIn, TEMPLATE } from './manifest.js';
import { Failure, Notice, Problems } from './notice.js';
import { Card, Page } from './page.js';
import { go, href } from './route.js';

interface Stored {
  name: string;
  text: string;
  etag: string;
}

function Source(props: { text: string; faulty: (number | undefined)[]; onInput: (text: string) => void }): VNode {
  const { text, faulty, onInput } = props;
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current!.focus({ preventScroll: true }), []);
  const lines = text.split('\n').map((_, index) => index + 1);
  return (
    <div class="card flush source">
      <div aria-hidden>
        {lines.map((line) => (
          <div class={faulty.includes(line) ? 'bad' : undefined}>{line}</div>
        ))}
      </div>
      <textarea
        ref={field}
        aria-label="Manifest"
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        rows={Math.max(20, lines.length + 1)}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
        data-focus
      />
    </div>
  );
}

async function planOf(text: string, stored?: Stored): Promise<Plan> {
  const name = stored?.name ?? nameIn(text);
  const plan = await json<Plan>(tenantPath(name, '/plan'), { method: 'POST', yaml: text });
  if (!stored && plan.action !== 'created') throw new Error(`There is already a tenant "${name}".`);
  return plan;
}

async function apply(name: string, text: string, stored?: Stored): Promise<void> {
  const headers: Record<string, string> = stored ? { 'if-match': stored.etag } : { 'if-none-match': '*' };
  await call(tenantPath(name), { method: 'PUT', headers, yaml: text });
  go(href.tenant(name));
}

function Editor({ stored }: { stored?: Stored }): VNode {
  const [text, setText] = useState(stored?.text ?? TEMPLATE);
  const [planned, setPlanned] = useState<{ text: string; plan: Plan }>();
  const task = useTask();
  // Only the very text that was planned can be applied.
  const plan = planned?.text === text ? planned.plan : undefined;
  const problems = (task.error instanceof ApiError ? task.error.problems : plan?.problems) ?? [];
  const showPlan = (): void =>
    task.run(async () => {
      setPlanned(undefined);
      setPlanned({ text, plan: await planOf(text, stored) });
    });
  const planOnCtrlEnter = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (key === 'Enter' && (ctrlKey || metaKey)) showPlan();
  };
  return (
    <div class="columns editor" onKeyDown={planOnCtrlEnter}>
      <Source text={text} faulty={problems.map(({ line }) => line)} onInput={setText} />
      <Card title="Plan">
        <div class="stack">
          {stored && hasStatus(task.error, 412) ? (
            <Notice tone="bad">
              The tenant has changed since you opened it, so nothing was applied. Copy your edits, then reload the page.
            </Notice>
          ) : (
            <Failure error={task.error} />
          )}
          {plan && (plan.problems.length > 0 ? <Problems problems={plan.problems} /> : <PlanView plan={plan} />)}
          {!plan && task.error === undefined && (
            <p class="muted">
              The plan lists every object that would change, and writes nothing. <kbd>Ctrl</kbd> <kbd>Enter</kbd> shows
              it.
            </p>
          )}
          <div class="actions">
            <button class={plan ? undefined : 'primary'} aria-busy={task.busy && !plan} onClick={showPlan}>
              Show plan
            </button>
            <button
              class={plan ? 'primary' : undefined}
              disabled={!plan || plan.problems.length > 0}
              aria-busy={task.busy && Boolean(plan)}
              onClick={() => task.run(() => apply(plan!.name, text, stored))}
            >
              {stored ? 'Apply changes' : 'Create tenant'}
            </button>
          </div>
        </div>
      </Card>
    </div>
  );
}

const cancel = (to: string): VNode => (
  <a class="button" href={to}>
    Cancel
  </a>
);

export function NewPage(): VNode {
  return (
    <Page title="New tenant" nested actions={cancel(href.list)}>
      <Editor />
    </Page>
  );
}

export function EditPage({ name }: { name: string }): VNode {
  const { value, error } = useLoaded(async (signal): Promise<Stored> => {
    const response = await call(tenantPath(name, '/manifest'), { signal });
    return { name, text: await response.text(), etag: response.headers.get('etag') ?? '' };
  }, []);
  return (
    <Page title={`Edit ${name}`} nested actions={cancel(href.tenant(name))}>
      <Failure error={error} />
      {value && <Editor stored={value} />}
    </Page>
  );
}
