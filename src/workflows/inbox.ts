import { defineSignal, setHandler } from '@temporalio/workflow';
import { LOOK_SIGNAL, type Look } from '../model/operation.js';

const look = defineSignal<[Look?]>(LOOK_SIGNAL);

/** Requests to look at the tenant again that haven't been answered. */
export class Inbox {
  #looks: Look[] = [];
  /** The revision that the current operation works on. */
  #revision?: string;
  #verifying: boolean;

  constructor(verify: boolean) {
    this.#verifying = verify;
    setHandler(look, (received) => void this.#looks.push(received ?? {}));
  }

  /** Call just before the Tenant is read: that reading answers all that has come so far. */
  open(): { verify: boolean } {
    this.#verifying = this.verify;
    this.#looks = [];
    this.#revision = undefined;
    return { verify: this.#verifying };
  }

  workingOn(revision: string | undefined): void {
    this.#revision = revision;
  }

  /** A request to verify stands until an operation has run to its end. */
  finished(): void {
    this.#verifying = false;
    this.#looks = this.#looks.filter((look) => this.#isNews(look));
    this.#revision = undefined;
  }

  #isNews({ revision, verify }: Look): boolean {
    return verify === true || revision === undefined || revision !== this.#revision;
  }

  get verify(): boolean {
    return this.#verifying || this.#looks.some(({ verify }) => verify);
  }

  get hasNews(): boolean {
    return this.#looks.some((look) => this.#isNews(look));
  }
}
