import type { Action } from '../platform/change-set.js';
import type { Resource } from '../platform/kube/kinds.js';
import type { KubeObject } from '../platform/kube/objects.js';
import type { Issuance } from './inventory/schema.js';

/** One decision about one object. `object` is what to send, or for a deletion the live object. */
export interface Write {
  action: Action;
  object: KubeObject;
  /** For `recreated`: the object to delete first. */
  replaces?: KubeObject;
  /** With `replaces`: a dry run goes before the deletion. */
  tryFirst?: boolean;
  /** For an object that a user wrote, of any kind. A field that its kind lacks is then refused, and not dropped. */
  resource?: Resource;
  detail?: string;
  /** The subjects that it takes out of a binding, where the detail has no room for them all. */
  revokes?: string[];
  /** Written although `unchanged`, only to move its resourceVersion. */
  touch?: boolean;
  subresource?: 'status';
  /** A JSON patch that is sent in place of `object`, and carries its own preconditions. */
  patch?: object[];
  /** If the cluster refuses it, it is skipped and the step goes on. */
  optional?: boolean;
}

export const isChange = ({ action }: Write): boolean => action !== 'unchanged' && action !== 'skipped';

/** Whether it takes a request. */
export const isSent = (write: Write): boolean => write.touch === true || isChange(write);

/** What planning needs from outside, so that it stays pure. */
export interface PlanContext {
  now: Date;
  /** Random; names the next credential's identity, if one is needed. */
  freshId: string;
  /** The operation's id, if writes of the one before it must be fenced off. */
  fence?: string;
  issued?: { base64: string; issuance: Issuance };
}
