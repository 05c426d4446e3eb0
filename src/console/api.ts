import type { Problem } from '../platform/errors.js';
import { callOf, type Verb } from '../tenant/verb.js';
import { credentialHeaders, currentToken, dropCredentials, refresh } from './token.js';

export interface Session {
  user: string;
  temporalUrl?: string;
  mayAdd: string[];
}

export class ApiError extends Error {
  constructor(
    /** 0 when no answer came. */
    readonly status: number,
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiError && error.status === status;

export const isRefusal = (error: unknown): boolean =>
  error instanceof ApiError && error.status >= 400 && error.status < 500 && error.status !== 429;

export const tenantPath = (name: string, below = ''): string => `v1/tenants/${encodeURIComponent(name)}${below}`;

export function askTenant(name: string, verb: Verb, parameters: Record<string, string> = {}): Promise<Response> {
  const { method, path } = callOf(verb, parameters);
  return call(tenantPath(name, path), { method });
}

async function refusalOf(response: Response): Promise<ApiError> {
  // A proxy's error page isn't problem+json.
  const body = (await response.json().catch(() => ({}))) as { title?: string; detail?: string; errors?: Problem[] };
  const message = body.detail ?? body.title ?? `The server answered with status ${response.status}.`;
  return new ApiError(response.status, message, body.errors);
}

interface Call {
  method?: string;
  headers?: Record<string, string>;
  yaml?: string;
  signal?: AbortSignal;
}

function send(path: string, { method, headers, yaml, signal }: Call): Promise<Response> {
  const type = yaml === undefined ? undefined : { 'content-type': 'application/yaml' };
  return fetch(path, {
    method,
    signal,
    body: yaml,
    cache: 'no-store',
    headers: { ...credentialHeaders(), ...type, ...headers },
  }).catch(() => {
    throw new ApiError(0, "Tenantry's API doesn't answer.");
  });
}

/** Throws an `ApiError` unless the call succeeds. A 401 that no refresh mends also signs out. */
export async function call(path: string, options: Call = {}): Promise<Response> {
  const token = currentToken();
  let response = await send(path, options);
  if (response.status === 401 && !token) {
    const state = await refresh();
    if (!state) throw new ApiError(0, "Your sign-in can't be renewed just now: the provider doesn't answer.");
    if (state.signedIn) response = await send(path, options);
  }
  if (response.ok) return response;
  const refusal = await refusalOf(response);
  if (response.status === 401 && token === currentToken())
    dropCredentials(token ? "The cluster doesn't accept that token. It may have expired." : 'Your sign-in has ended.');
  throw refusal;
}

export async function json<T>(path: string, options?: Call): Promise<T> {
  return (await (await call(path, options)).json()) as T;
}

/** Refused if the name is in use. */
export const createOnly = (path: string, yaml: string): Promise<Response> =>
  call(path, { method: 'PUT', yaml, headers: { 'if-none-match': '*' } });

export async function withTag<T>(path: string, signal: AbortSignal): Promise<{ object: T; etag: string }> {
  const response = await call(path, { signal });
  return { object: (await response.json()) as T, etag: response.headers.get('etag') ?? '' };
}
