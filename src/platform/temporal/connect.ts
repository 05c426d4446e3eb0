import { Client, Connection, isGrpcServiceError, type ConnectionOptions } from '@temporalio/client';
import { UnavailableError } from '../errors.js';
import { bypassesProxy } from '../kube/proxy.js';
import { temporalUnreachable, type TemporalSettings } from './settings.js';

/** Values of Temporal's TaskQueueType. */
export const TASK_QUEUES = { workflow: 1, activity: 2 };

export const Grpc = {
  invalidArgument: 3,
  notFound: 5,
  alreadyExists: 6,
  permissionDenied: 7,
  unimplemented: 12,
  unauthenticated: 16,
} as const;

/** The gRPC error behind one of the SDK's, if there is one. */
export function grpcCause(error: unknown): { code: number; details: string } | undefined {
  if (isGrpcServiceError(error)) return error;
  return error instanceof Error && error.cause ? grpcCause(error.cause) : undefined;
}

export function hasCode(error: unknown, ...codes: number[]): boolean {
  return codes.includes(grpcCause(error)?.code ?? -1);
}

/** An installation's place in Temporal. */
export interface Queue {
  client: Client;
  taskQueue: string;
}

const CALL_DEADLINE_MS = 10_000;

/** Without a deadline, a call to a server that is down is retried for a long time. */
export function promptly<T>(client: Client, call: () => Promise<T>, ms = CALL_DEADLINE_MS): Promise<T> {
  return client.withDeadline(Date.now() + ms, call);
}

/** It connects at its first call. */
export function lazyClient(settings: TemporalSettings, options: Pick<ConnectionOptions, 'interceptors'> = {}): Client {
  const { address, namespace, apiKey, tls } = settings;
  const [, host = '', port = '7233'] = /^(?:\w+:\/\/)?(.*?)(?::(\d+))?$/.exec(address) ?? [];
  const channelArgs = {
    // gRPC would send even loopback through https_proxy.
    'grpc.enable_http_proxy': bypassesProxy(host, port) ? 0 : 1,
    // Reconnecting backs off to two minutes by default, long after the server is back.
    'grpc.max_reconnect_backoff_ms': 2000,
    // One page of a large tenant's history can pass the default of 4 MiB.
    'grpc.max_receive_message_length': 128 * 1024 * 1024,
  };
  const connection = Connection.lazy({
    address,
    apiKey,
    tls,
    connectTimeout: 3000,
    channelArgs,
    ...options,
  });
  return new Client({ connection, namespace });
}

export async function connect(settings: TemporalSettings): Promise<Client> {
  const client = lazyClient(settings);
  const { connection } = client;
  try {
    await connection.ensureConnected();
  } catch (error) {
    await connection.close();
    throw temporalUnreachable(
      settings,
      hasCode(error, Grpc.unauthenticated, Grpc.permissionDenied) ? 'it refused our credentials' : undefined,
    );
  }
  return client;
}

/** Turns a failed call into a line that says what to do. */
export function explain(error: unknown, settings: TemporalSettings): unknown {
  const cause = grpcCause(error);
  if (
    error instanceof Error &&
    (error.name === 'NamespaceNotFoundError' || /namespace .* not found/i.test(cause?.details ?? ''))
  ) {
    return new UnavailableError(`Temporal has no namespace "${settings.namespace}". Run "tenantry install".`);
  }
  return cause ? temporalUnreachable(settings, cause.details.split(/[.\n] /)[0]) : error;
}
