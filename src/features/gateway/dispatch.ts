import { Session } from '../../client/session.js';
import { Tenantry } from '../../client/tenantry.js';
import { pathOf } from '../../platform/kube/kinds.js';
import { historyFilters, queryOf } from '../history/query.js';
import { historyFor } from '../history/visible.js';
import { API_PREFIX } from './defaults.js';
import { callerMay, type Exchange } from './exchange.js';
import { serveList } from './list.js';
import { claimantFor, createNamespace, deleteNamespace, isOwn, notFound, patchNamespace } from './namespaces.js';
import { passOn } from './pass-on.js';
import type { Attributes } from './request-info.js';
import { reviewAccess } from './reviews.js';
import { refusal, sendJson } from './status.js';
import { classKindOf, formatOf, isNamespaces, unionOf } from './union.js';
import { serveWatch } from './watch.js';

type Handler = () => Promise<void>;

const HISTORY = new RegExp(`^${API_PREFIX}/v1/tenants/([^/]+)/history$`);

async function serveHistory({ session, caller, query, response }: Exchange, name: string): Promise<void> {
  const { data, error } = historyFilters.safeParse(Object.fromEntries(query));
  if (!data) throw refusal(400, error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
  const client = new Tenantry(new Session({}, { base: session, kube: caller.kube }));
  sendJson(response, 200, await historyFor(client, { ...queryOf(data), tenant: name }));
}

function namespaceHandler(exchange: Exchange, { verb, name = '' }: Attributes): Handler | undefined {
  if (verb === 'create' && !name) return () => createNamespace(exchange);
  if (verb === 'patch' && name) return () => patchNamespace(exchange, name);
  if (verb === 'delete') return () => deleteNamespace(exchange, name);
  return undefined;
}

/** How the gateway would serve a request for which the caller lacks the right. */
async function handlerOf(exchange: Exchange, attributes: Attributes): Promise<Handler | undefined> {
  const { verb, namespace, name = '', subresource } = attributes;
  if (subresource) return undefined;
  if (exchange.isCollection && !namespace && exchange.request.method === 'GET') {
    const union = await unionOf(exchange, attributes);
    const serve = verb === 'watch' ? serveWatch : serveList;
    return union && (async () => ((await serve(exchange, union)) ? undefined : passOn(exchange)));
  }
  // `kubectl apply` and Helm look for a namespace, and for what they would put in it, before they make it. They give up at a 403.
  if (verb === 'get' && namespace && !isOwn(exchange, namespace) && claimantFor(exchange, namespace))
    return () => Promise.reject(notFound(namespace));
  if (isNamespaces(attributes)) return namespaceHandler(exchange, attributes);
  const kind = verb === 'get' && !namespace ? classKindOf(attributes) : undefined;
  if (!kind || !exchange.directory.classesOf(exchange.caller, kind).includes(name)) return undefined;
  const { own, response } = exchange;
  return async () =>
    sendJson(response, 200, await own.request('GET', pathOf(kind, undefined, name), formatOf(exchange)));
}

/** Whatever the caller may do directly is passed on, and so is whatever the gateway can't help with. */
export async function dispatch(exchange: Exchange): Promise<void> {
  const { attributes, path, request } = exchange;
  const tenant = request.method === 'GET' ? HISTORY.exec(path)?.[1] : undefined;
  if (tenant) return serveHistory(exchange, tenant);
  if (path === '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews' && request.method === 'POST')
    return reviewAccess(exchange);
  const handler = attributes && (await handlerOf(exchange, attributes));
  return handler && !(await callerMay(exchange, attributes)) ? handler() : passOn(exchange);
}
