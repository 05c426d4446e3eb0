import { useEffect, useState } from 'preact/hooks';

export interface Loaded<T> {
  value?: T;
  error?: unknown;
}

/** Loads whenever `inputs` change, and again each `everyMs` while the tab shows. The last good value stays. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  everyMs?: number,
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const refresh = (): void =>
      void load(signal).then(
        (value) => signal.aborted || setLoaded({ value }),
        (error: unknown) => signal.aborted || setLoaded(({ value }) => ({ value, error })),
      );
    refresh();
    const timer = everyMs === undefined ? undefined : setInterval(() => document.hidden || refresh(), everyMs);
    return () => {
      controller.abort();
      clearInterval(timer);
    };
  }, [...inputs, everyMs]);
  return loaded;
}

export interface Task {
  busy: boolean;
  error?: unknown;
  /** Does nothing while earlier work is running, so that buttons needn't be disabled, which drops the focus. */
  run: (work: () => Promise<unknown>) => void;
}

export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ busy: false });
  const run: Task['run'] = (work) => {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error }),
    );
  };
  return { ...state, run };
}
