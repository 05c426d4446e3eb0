import { z } from 'zod';
import { readObject } from './bodies.js';
import { callerMay, type Exchange } from './exchange.js';
import { claimantFor, isOwn } from './namespaces.js';
import { passOn } from './pass-on.js';
import type { Attributes } from './request-info.js';
import { sendJson } from './status.js';
import { classKindOf, isNamespaces, unionOf } from './union.js';

const text = z.string().default('');
const resourceAttributes = z.object({
  verb: text,
  group: text,
  version: text,
  resource: text,
  subresource: text,
  namespace: text,
  name: text,
});
const review = z.object({ spec: z.object({ resourceAttributes: resourceAttributes.nullish() }).optional() });

function mayClaim(exchange: Exchange, { verb, name }: Attributes): boolean {
  const { directory, caller } = exchange;
  if (!name) return directory.claimantsOf(caller).length > 0;
  const isClaimed = isOwn(exchange, name) && directory.namespace(name)?.claimed === true;
  return claimantFor(exchange, name) !== undefined && (verb === 'create' || isClaimed);
}

/** kubectl sends its current namespace also when it asks about a cluster-scoped resource. */
async function wouldServe(exchange: Exchange, attributes: Attributes): Promise<boolean> {
  const { verb, subresource, namespace, name } = attributes;
  if (subresource) return false;
  if (isNamespaces(attributes) && ['create', 'patch', 'delete'].includes(verb)) return mayClaim(exchange, attributes);
  // k9s asks for get beside list and watch, though nothing can be got without its name.
  if (!['list', 'watch', 'get'].includes(verb)) return false;
  const kind = classKindOf(attributes);
  if (kind) return !name || exchange.directory.classesOf(exchange.caller, kind).includes(name);
  if ((namespace && !isNamespaces(attributes)) || (verb === 'get' && name)) return false;
  const union = await unionOf(exchange, attributes);
  if (!union || isNamespaces(attributes)) return Boolean(union);
  for (const key of union.keys()) if (await callerMay(exchange, { ...attributes, namespace: key })) return true;
  return false;
}

/** Yes for what the gateway would serve. For anything else the API server answers. */
export async function reviewAccess(exchange: Exchange): Promise<void> {
  const { bytes, object } = await readObject(exchange, 'SelfSubjectAccessReview', review);
  const asked = object.spec?.resourceAttributes;
  if (!asked || !(await wouldServe(exchange, asked))) return passOn(exchange, bytes);
  sendJson(exchange.response, 201, {
    kind: 'SelfSubjectAccessReview',
    apiVersion: 'authorization.k8s.io/v1',
    metadata: {},
    spec: object.spec,
    status: { allowed: true, reason: "the gateway serves this within your tenants' namespaces" },
  });
}
