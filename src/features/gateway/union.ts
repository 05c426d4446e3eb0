import type { IncomingMessage } from 'node:http';
import { tolerate } from '../../platform/kube/errors.js';
import { pathOf, resourceOf, type Resource } from '../../platform/kube/kinds.js';
import type { Call, Kube } from '../../platform/kube/kube.js';
import { CLASS_KINDS, type ClassKind } from './directory.js';
import { callerMay, mayGetNamespace, type Admitted } from './exchange.js';
import type { Attributes } from './request-info.js';
import { refusal } from './status.js';

type Query = NonNullable<Call['query']>;

/** A cluster-wide list or watch, as one request for each of the caller's namespaces, or for each object that it may see. */
export interface Union {
  resource: Resource;
  /** The namespaces or names that are worth asking for. */
  keys(): string[];
  /** What the API server sorts a key's objects by. */
  rank(key: string): string;
  may(key: string, verb: 'list' | 'watch'): Promise<boolean>;
  /** The unread answer, which ends with the exchange. Nothing, if the caller is refused. */
  open(key: string, query: Query): Promise<IncomingMessage | undefined>;
}

export const sortedKeys = (union: Union): string[] =>
  union.keys().sort((a, b) => (union.rank(a) < union.rank(b) ? -1 : 1));

export const classKindOf = ({ group, resource }: Attributes): ClassKind | undefined =>
  CLASS_KINDS.find(({ apiVersion, plural }) => plural === resource && apiVersion === `${group}/v1`);

export const isNamespaces = ({ group, resource }: Attributes): boolean => group === '' && resource === 'namespaces';

/** Answers are put together as JSON, which every client of Kubernetes also accepts. */
export function formatOf({ request }: Admitted): { accept: string; as?: string } {
  const offers = (request.headers.accept || '*/*').split(',').map((offer) => offer.trim());
  const usable = offers.filter((offer) => /^(application\/(json|\*)|\*\/\*)\s*(;|$)/.test(offer));
  if (usable.length === 0)
    throw refusal(406, 'Across namespaces the gateway answers in JSON. Add application/json to the Accept header.');
  return { accept: usable.join(), as: /;\s*as=(\w+)/.exec(usable[0] ?? '')?.[1] };
}

async function open(exchange: Admitted, kube: Kube, path: string, more: Query): Promise<IncomingMessage | undefined> {
  const { signal, query: asked } = exchange;
  const kept = ['labelSelector', 'fieldSelector', 'includeObject'].map((name) => [name, asked.get(name) || undefined]);
  const call = { query: { ...(Object.fromEntries(kept) as Query), ...more }, accept: formatOf(exchange).accept };
  const response = await kube
    .with({ signal, timeoutMs: 60_000 })
    .exchange('GET', path, call, (unread) => Promise.resolve(unread))
    .catch(tolerate(403));
  const end = (): void => void response?.destroy();
  if (signal.aborted) end();
  signal.throwIfAborted();
  signal.addEventListener('abort', end);
  response?.once('close', () => signal.removeEventListener('abort', end));
  return response;
}

/** The terms of a field selector must all hold, and ours comes first, where no escape of the caller's reaches it. */
const only = ({ query }: Admitted, name: string, more: Query): Query => ({
  ...more,
  fieldSelector: [`metadata.name=${name}`, query.get('fieldSelector')].filter(Boolean).join(),
  // A continue token names the next object, whoever's that is.
  limit: undefined,
  continue: undefined,
});

function contents(exchange: Admitted, resource: Resource, attributes: Attributes): Union {
  const { caller, directory } = exchange;
  return {
    resource,
    keys: () => directory.namespacesOf(caller),
    rank: (namespace) => `${namespace}/`,
    may: (namespace, verb) => callerMay(exchange, { ...attributes, namespace, verb }),
    open: (namespace, query) => open(exchange, caller.kube, pathOf(resource, namespace), query),
  };
}

/** A tenant's members may list its namespaces by name. Somebody whom a member bound may only get that namespace. */
function namespaces(exchange: Admitted): Union {
  const { caller, directory, own } = exchange;
  const mayGet = (name: string): Promise<boolean> => mayGetNamespace(exchange, name);
  const read = (kube: Kube, name: string, query: Query): Promise<IncomingMessage | undefined> =>
    open(exchange, kube, pathOf('Namespace'), only(exchange, name, query));
  return {
    resource: resourceOf('Namespace'),
    keys: () => directory.namespacesOf(caller),
    rank: String,
    may: mayGet,
    open: async (name, query) =>
      (await read(caller.kube, name, query)) ?? ((await mayGet(name)) ? read(own, name, query) : undefined),
  };
}

function classes(exchange: Admitted, kind: ClassKind): Union {
  const { caller, directory, own } = exchange;
  return {
    resource: kind,
    keys: () => directory.classesOf(caller, kind),
    rank: String,
    may: () => Promise.resolve(true),
    open: (name, query) => open(exchange, own, pathOf(kind), only(exchange, name, query)),
  };
}

/** Nothing for a resource that the gateway has no view of. */
export async function unionOf(exchange: Admitted, attributes: Attributes): Promise<Union | undefined> {
  if (isNamespaces(attributes)) return namespaces(exchange);
  const kind = classKindOf(attributes);
  if (kind) return classes(exchange, kind);
  const resource = await exchange.kinds.namespaced(attributes);
  return resource && contents(exchange, resource, attributes);
}

/** Those of the keys that the caller may list. */
export async function listable(union: Union, keys: string[]): Promise<string[]> {
  const allowed = await Promise.all(keys.map((key) => union.may(key, 'list')));
  return keys.filter((_, index) => allowed[index]);
}
