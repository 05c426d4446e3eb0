import type { IncomingMessage } from 'node:http';
import { refusal } from './status.js';

/** What RBAC decides a request by. */
export interface Attributes {
  verb: string;
  group: string;
  version: string;
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
}

export interface RequestInfo {
  path: string;
  query: URLSearchParams;
  /** Absent for discovery and other paths that name no resource. */
  attributes?: Attributes;
  /** The path names no object, though a field selector may. */
  isCollection: boolean;
}

const VERBS: Record<string, string> = { POST: 'create', PUT: 'update', PATCH: 'patch', DELETE: 'delete' };

export const isTrue = (value: string | null): boolean => value !== null && !/^(0|false)$/i.test(value);

function segmentsOf(path: string): string[] {
  try {
    return decodeURIComponent(path)
      .replace(/^\/+|\/+$/g, '')
      .split('/');
  } catch {
    throw refusal(400, 'The path is not percent-encoded UTF-8.');
  }
}

/** Reads a request as the API server does. It chooses how the request is served, and never whether it is allowed. */
export function requestInfoOf({ method = '', url = '' }: Pick<IncomingMessage, 'method' | 'url'>): RequestInfo {
  if (!url.startsWith('/')) throw refusal(400, 'The request must name a path.');
  const [, path = '', search] = /^([^?]*)(.*)$/s.exec(url) ?? [];
  const query = new URLSearchParams(search);
  const [root, ...rest] = segmentsOf(path);
  const [group = '', version = '', ...below] = root === 'api' ? ['', ...rest] : root === 'apis' ? rest : [];
  const watchesByPath = below[0] === 'watch';
  const scoped = below.slice(watchesByPath ? 1 : 0);
  const namespace = scoped[0] === 'namespaces' ? scoped[1] : undefined;
  const isInside = namespace !== undefined && scoped.length > 2 && !['status', 'finalize'].includes(scoped[2] ?? '');
  const [resource, name, subresource] = scoped.slice(isInside ? 2 : 0);
  if (!resource) return { path, query, isCollection: false };

  const reads = watchesByPath || (!name && isTrue(query.get('watch'))) ? 'watch' : name ? 'get' : 'list';
  const verb = method === 'DELETE' && !name ? 'deletecollection' : (VERBS[method] ?? reads);
  const selected = /(?:^|,)metadata\.name==?([^,\\]+)(?:,|$)/.exec(query.get('fieldSelector') ?? '')?.[1];
  const attributes = { verb, group, version, resource, subresource, namespace };
  return {
    path,
    query,
    attributes: { ...attributes, name: name ?? (verb === reads ? selected : undefined) },
    isCollection: !name && !watchesByPath,
  };
}
