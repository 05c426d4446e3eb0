import { UserError, Waiting } from '../errors.js';
import { ApiError } from '../kube/errors.js';

export class Terminal extends UserError {}
export class Superseded extends UserError {}
/** A DataStore answered, and doesn't hold the tenant's cluster. */
export class LostData extends Terminal {}

/** Somebody else has said when to try again. It counts as a wait, or else as a failure. */
export class NotYet extends UserError {
  constructor(
    message: string,
    readonly delayMs: number,
    readonly isWait: boolean,
  ) {
    super(message);
  }
}

export function waitingFor(things: string[]): Waiting {
  const more = things.length > 5 ? ` and ${things.length - 5} more` : '';
  return new Waiting(`waiting for ${things.slice(0, 5).join(', ')}${more}`);
}

/** Whether the API server found a field invalid. A refusal by someone's admission policy names no field, and may pass later. */
export function isInvalid(error: unknown): boolean {
  return (
    error instanceof ApiError && error.status === 422 && (error.body.details?.causes ?? []).some(({ field }) => field)
  );
}
