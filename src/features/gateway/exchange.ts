import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Session } from '../../client/session.js';
import { may } from '../../platform/kube/access-review.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { Caller } from './callers.js';
import type { Directory } from './directory.js';
import type { Kinds } from './kinds.js';
import type { CallerLimits } from './limits.js';
import type { Attributes, RequestInfo } from './request-info.js';
import type { Positions } from './versions.js';

/** What all requests share. */
export interface Gateway {
  session: Session;
  /** With the gateway's own rights. */
  own: Kube;
  directory: Directory;
  kinds: Kinds;
  positions: Positions;
  /** Fires when the gateway begins to stop. */
  stopping: AbortSignal;
}

/** A request whose caller is known. */
export interface Admitted extends Gateway, RequestInfo {
  request: IncomingMessage;
  caller: Caller;
  limits: CallerLimits;
  /** Fires when the answer is over, for whatever reason. */
  signal: AbortSignal;
}

export type Exchange = Admitted & { response: ServerResponse };

/** Asks the API server whether the caller holds a right. */
export function callerMay({ caller, limits, signal }: Admitted, attributes: Partial<Attributes>): Promise<boolean> {
  return limits.reviews(() => may(caller.kube.with({ signal }), attributes));
}

/** Kubernetes counts a namespace as inside itself, so a RoleBinding there gives this right too. With no name: every namespace. */
export const mayGetNamespace = (exchange: Admitted, name?: string): Promise<boolean> =>
  callerMay(exchange, { verb: 'get', resource: 'namespaces', namespace: name, name });
