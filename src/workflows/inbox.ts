import { defineSignal, setHandler } from '@temporalio/workflow';
import type { ObjectReference } from '../platform/kube/objects.js';
import { ANNOUNCE_SIGNAL, RECONCILE_SIGNAL, type Reconcile, type TenantWorkflowInput } from '../tenant/operation.js';

const reconcile = defineSignal<[Reconcile?]>(RECONCILE_SIGNAL);

/** Signals to reconcile the tenant that haven't been answered. */
export class Inbox {
  #signals: Reconcile[] = [];
  /** The revision that the current operation works on, or else the last one did. */
  #revision?: string;
  #working = false;
  #verifying: boolean;
  /** Whether the last operation was a review, and no signal has come since. */
  hasJustReviewed = false;
  /** Objects that a late create may have made. */
  lateCreates: ObjectReference[];

  constructor({ verify = false, suspects = [] }: TenantWorkflowInput) {
    this.#verifying = verify;
    this.lateCreates = suspects;
    // Only history needs these. A signal with no handler would be kept in memory.
    setHandler(defineSignal(ANNOUNCE_SIGNAL), () => {});
    setHandler(reconcile, (received) => {
      this.#signals.push(received ?? {});
      this.hasJustReviewed = false;
      if (Array.isArray(received?.suspects)) this.lateCreates.push(...received.suspects);
    });
  }

  /** Call just before the Tenant is read: that reading answers all that has come so far. */
  open(): { verify: boolean } {
    this.#verifying = this.verify;
    this.#signals = [];
    this.#working = false;
    return { verify: this.#verifying };
  }

  workingOn(revision: string | undefined): void {
    this.#revision = revision;
    this.#working = true;
  }

  /** A request to verify stands until an operation has run to its end. */
  finished(): void {
    this.#verifying = false;
    this.#signals = this.#signals.filter((signal) => this.#isNews(signal));
    this.#working = false;
  }

  #isNews({ revision, verify }: Reconcile): boolean {
    return verify === true || revision === undefined || !this.#working || revision !== this.#revision;
  }

  get verify(): boolean {
    return this.#verifying || this.#signals.some(({ verify }) => verify);
  }

  get hasNews(): boolean {
    return this.lateCreates.length > 0 || this.#signals.some((signal) => this.#isNews(signal));
  }

  /** News other than drift, and other than the echo of our own status. */
  get hasRequest(): boolean {
    return this.#signals.some(({ revision, verify }) =>
      revision === undefined ? !verify : revision !== this.#revision,
    );
  }
}
