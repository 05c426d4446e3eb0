import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { parseDocuments, type Source } from '../client/manifests/documents.js';
import { decodeText } from '../client/manifests/files.js';
import { problemAt } from '../client/manifests/index.js';
import type { GatewayAddress } from '../features/gateway/client.js';
import type { ProviderSettings } from '../features/sign-in/state.js';
import { InputError } from '../platform/errors.js';
import type { Caller } from './caller.js';
import type { ListedTenants } from './listed-tenants.js';
import type { SchemaName } from './schemas.js';
import type { Streams } from './streams.js';

export interface Exchange<Query> {
  caller: Caller;
  /** The tenant in the path, checked. */
  name: string;
  query: Query;
  request: FastifyRequest;
  reply: FastifyReply;
  streams: Streams;
  tenants: ListedTenants;
  /** Fires when the caller hangs up or the server stops. */
  signal: AbortSignal;
  settings: { temporalUrl?: string; provider?: ProviderSettings; gateway?: GatewayAddress };
}

/** One route: both what serves it and what the OpenAPI document says of it. */
export interface Route<Query extends z.ZodObject = z.ZodObject> {
  id: string;
  method: 'GET' | 'PUT' | 'POST' | 'DELETE';
  path: string;
  summary: string;
  /** The Kubernetes right that it takes. */
  needs: string;
  query: Query;
  headers?: Record<string, string>;
  body?: 'required' | 'optional';
  /** What the body is. Default: a Tenant's manifest. */
  takes?: SchemaName;
  answer: SchemaName | 'application/yaml' | 'text/event-stream';
  handle(exchange: Exchange<z.output<Query>>): Promise<unknown>;
}

export const noQuery = z.strictObject({});
export const flag = z.enum(['true', 'false']).optional();

/** Without a `query`, it takes none. */
export function route<Query extends z.ZodObject>(definition: Omit<Route<Query>, 'query'> & { query?: Query }): Route {
  return { query: noQuery, ...definition };
}

export const documentsOf = ({ body }: FastifyRequest): Source[] =>
  parseDocuments(Buffer.isBuffer(body) ? decodeText(body, 'body') : '', 'body');

export function bodyOf({ request }: Exchange<unknown>): Source {
  const [source, ...more] = documentsOf(request);
  if (!source || more.length > 0) throw new InputError('The body must be one object.');
  return source;
}

export function checkedBody<T>(exchange: Exchange<unknown>, schema: z.ZodType<T>): T {
  const source = bodyOf(exchange);
  const result = schema.safeParse(source.value);
  if (result.success) return result.data;
  throw new InputError(result.error.issues.map(({ path, message }) => problemAt(source, path, message)));
}
