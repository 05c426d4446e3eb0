import { useEffect, useRef, useState } from 'preact/hooks';
import { isRefusal } from './api.js';

export interface Loaded<T> {
  value?: T;
  error?: unknown;
}

const RETRY_MS = 5000;

/** Loads whenever `inputs` change, and while the tab shows each `everyMs`, or after an outage. The last good value stays. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
  everyMs?: number,
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    const again = (afterMs: number | undefined): void => {
      if (afterMs !== undefined)
        timer = window.setTimeout(() => (document.hidden ? again(afterMs) : refresh()), afterMs);
    };
    const refresh = (): void =>
      void load(signal).then(
        (value) => {
          if (signal.aborted) return;
          setLoaded({ value });
          again(everyMs);
        },
        (error: unknown) => {
          if (signal.aborted) return;
          setLoaded(({ value }) => ({ value, error }));
          again(isRefusal(error) ? everyMs : Math.min(everyMs ?? RETRY_MS, RETRY_MS));
        },
      );
    refresh();
    return () => {
      controller.abort();
      clearTimeout(timer);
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

/** An error is dropped once `about` changes, since it spoke of the state before. */
export function useTask(about?: string): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ busy: false });
  const running = useRef(false);
  useEffect(() => setState((last) => (last.error === undefined ? last : { busy: last.busy })), [about]);
  const end = (error?: unknown): void => {
    running.current = false;
    setState({ busy: false, error });
  };
  const run: Task['run'] = (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    work().then(() => end(), end);
  };
  return { ...state, run };
}

/** For a button that turns into its opposite, which the second half of a double click would then press. */
export const singleClick =
  (act: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail < 2) act();
  };

const TYPING_MS = 150;

/** The text once it has stopped changing, so that not every key makes a request. */
export function useAfterTyping(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), TYPING_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
