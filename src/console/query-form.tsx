import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { json } from './api.js';
import { useTask } from './loading.js';
import { Failure, Notice } from './notice.js';

interface Props<T> {
  button: string;
  method?: string;
  /** Gives the path to call, from the fields that are filled in. A field of the type datetime-local comes as a time in UTC. */
  path: (values: Record<string, string>) => string;
  show: (answer: T) => ComponentChildren;
  /** Inputs with names. */
  children?: ComponentChildren;
}

function valuesIn(form: HTMLFormElement): Record<string, string> {
  const filled = [...form.querySelectorAll('input')].filter(({ value }) => value.trim() !== '');
  return Object.fromEntries(
    filled.map(({ name, type, value }) => [
      name,
      type === 'datetime-local' ? new Date(value).toISOString() : value.trim(),
    ]),
  );
}

/** A question to the API, and its answer below it. */
export function QueryForm<T>({ button, method, path, show, children }: Props<T>): VNode {
  const [answer, setAnswer] = useState<T & { warnings?: string[] }>();
  const task = useTask();
  const submit = (event: Event): void => {
    event.preventDefault();
    const values = valuesIn(event.currentTarget as HTMLFormElement);
    task.run(async () => {
      setAnswer(undefined);
      setAnswer(await json<T & object>(path(values), { method }));
    });
  };
  return (
    <div class="stack">
      <form class="query" onSubmit={submit}>
        {children}
        <button aria-busy={task.busy}>{button}</button>
      </form>
      <Failure error={task.error} />
      {answer?.warnings?.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      {answer && show(answer)}
    </div>
  );
}

export function Field({
  label,
  name,
  type,
  hint,
}: {
  label: string;
  name: string;
  type?: 'datetime-local';
  hint?: string;
}): VNode {
  return (
    <label>
      {label}{' '}
      {type ? (
        <input name={name} type="datetime-local" />
      ) : (
        <input name={name} placeholder={hint} spellcheck={false} autocomplete="off" />
      )}
    </label>
  );
}
