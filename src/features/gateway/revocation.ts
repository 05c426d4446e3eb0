import { hasStatus } from '../../platform/kube/errors.js';
import { pause } from '../../platform/poll.js';
import { subjectsOf, type Change } from './directory.js';
import type { Admitted } from './exchange.js';

/** An API server may learn of a change a little later than the gateway, so each is checked twice. */
const CHECK_AFTER_MS = [100, 900];
const CONFIRM_EVERY_MS = 30_000;

interface Checks {
  concerns(namespace: string): boolean;
  /** Hears where rights may have changed, or nothing if that may be anywhere. */
  check(namespaces: Set<string> | undefined): Promise<void>;
  /** The caller's credential no longer works. */
  onRefused(error: unknown): void;
}

/** The API server authorizes a request once, however long it lasts. This has it checked again whenever RBAC changes. */
export function followRights({ caller, directory, signal }: Admitted, checks: Checks): void {
  /** By namespace, or by '' for all: how many checks are still to come. */
  const due = new Map<string, number>();
  let running = false;
  let changed = false;

  async function run(): Promise<void> {
    running = true;
    while (due.size > 0 && (await pause(changed ? CHECK_AFTER_MS[0]! : CHECK_AFTER_MS[1]!, signal))) {
      const taken = [...due];
      changed = false;
      for (const [key, left] of taken)
        if (left > 1) due.set(key, left - 1);
        else due.delete(key);
      const keys = new Set(taken.map(([key]) => key));
      await checks.check(keys.has('') ? undefined : keys).catch((error: unknown) => {
        if (hasStatus(error, 401, 403)) checks.onRefused(error);
        else for (const key of keys) due.set(key, due.get(key) ?? 1);
      });
    }
    running = false;
  }

  const hear = ({ namespace, subjects }: Change): void => {
    if (namespace !== undefined && !checks.concerns(namespace)) return;
    if (subjects && !subjectsOf(caller).some((subject) => subjects.includes(subject))) return;
    due.set(namespace ?? '', CHECK_AFTER_MS.length);
    changed = true;
    if (!running) void run();
  };
  if (signal.aborted) return;
  directory.changes.on('change', hear);
  signal.addEventListener('abort', () => directory.changes.off('change', hear));
}

/** Ends a watch whose token or certificate has. */
export function followCredential({ caller, signal }: Admitted, onRefused: Checks['onRefused']): void {
  if (signal.aborted) return;
  const confirm = (): void =>
    void caller.confirm().catch((error: unknown) => hasStatus(error, 401) && onRefused(error));
  const timer = setInterval(confirm, CONFIRM_EVERY_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
}
