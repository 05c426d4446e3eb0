import { STATUS_CODES, type ServerResponse } from 'node:http';
import { TimeoutError } from '../../client/wait.js';
import { ConflictError, InputError, messageOf, NotFoundError, UnavailableError } from '../../platform/errors.js';
import { TooLarge } from '../../platform/kube/body.js';
import { ApiError } from '../../platform/kube/errors.js';

const REASONS: Record<number, string> = { 410: 'Expired', 413: 'RequestEntityTooLarge', 504: 'Timeout' };

export const refusal = (code: number, message: string, reason?: string): ApiError =>
  new ApiError(code, { message, reason }, code === 429 ? 1 : undefined);

/** What Tenantry's own rules refuse is Forbidden, as it is when admission refuses it. */
const CODES = [
  [InputError, 403],
  [ConflictError, 403],
  [NotFoundError, 404],
  [TooLarge, 413],
  [UnavailableError, 503],
  [TimeoutError, 504],
] as const;

/** An error as Kubernetes clients expect it. */
export function statusOf(error: unknown): { code: number } & Record<string, unknown> {
  const known = error instanceof ApiError ? error : undefined;
  const code = known?.status ?? CODES.find(([type]) => error instanceof type)?.[1] ?? 500;
  return {
    kind: 'Status',
    apiVersion: 'v1',
    metadata: {},
    status: 'Failure',
    message: code === 500 && !known ? "The gateway's log has the cause." : messageOf(error),
    reason: known?.body.reason ?? REASONS[code] ?? STATUS_CODES[code]?.replaceAll(' ', ''),
    details: known?.body.details,
    code,
  };
}

export function sendJson(response: ServerResponse, code: number, body: unknown): void {
  response.writeHead(code, { 'content-type': 'application/json' }).end(`${JSON.stringify(body)}\n`);
}

/** An answer that has begun is cut, so that a part of a list can't pass for the whole. */
export function sendError(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  if (error instanceof ApiError && error.retryAfterSeconds) response.setHeader('retry-after', error.retryAfterSeconds);
  const status = statusOf(error);
  sendJson(response, status.code, status);
}
