import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { connect, type ClientHttp2Session } from 'node:http2';
import type { Agent, RequestOptions } from 'node:https';
import { Transport } from './transport.js';

/** The fewest that kube-apiserver allows unless it is told otherwise. */
const STREAMS_PER_CONNECTION = 100;
const QUIET_MS = 30_000;
const PING_MS = 15_000;
/** What the server may send on one stream before it is read. */
const STREAM_WINDOW = 256 * 1024;

interface Connection {
  session: ClientHttp2Session;
  /** Stands for the certificates that it was made with. */
  agent: Agent;
  streams: number;
}

/** For a process that holds thousands of watches, which over HTTP/1.1 take a TLS connection each. It uses no proxy. */
export class Http2Transport extends Transport {
  readonly #connections = new Set<Connection>();

  #connect(origin: string, agent: Agent): Connection {
    const { secureContext, servername, rejectUnauthorized = true } = agent.options;
    const session = connect(origin, {
      ...(servername && { servername }),
      secureContext,
      rejectUnauthorized,
      maxSessionMemory: 64,
      settings: { initialWindowSize: STREAM_WINDOW },
    });
    const connection = { session, agent, streams: 0 };
    const retire = (): void => void this.#connections.delete(connection);
    session.on('goaway', retire).on('error', retire).on('close', retire);
    session.once('connect', () => session.destroyed || session.setLocalWindowSize(STREAM_WINDOW * 16));
    session.setTimeout(QUIET_MS);
    session.on('timeout', () => {
      if (connection.streams === 0 || session.connecting) return void session.destroy();
      const silence = setTimeout(() => session.destroy(new Error('no answer to a ping')), PING_MS).unref();
      session.ping(() => {
        clearTimeout(silence);
        session.setTimeout(QUIET_MS);
      });
    });
    session.unref();
    this.#connections.add(connection);
    return connection;
  }

  protected override dispatch(url: string, request: RequestOptions, body?: Buffer): Promise<IncomingMessage> {
    const { origin, pathname, search } = new URL(url);
    const hasRoom = ({ agent, streams, session }: Connection): boolean =>
      agent === request.agent && streams < STREAMS_PER_CONNECTION && !session.closed && !session.destroyed;
    const connection = [...this.#connections].find(hasRoom) ?? this.#connect(origin, request.agent as Agent);
    return new Promise((resolve, reject) => {
      const stream = connection.session.request(
        { ...(request.headers as OutgoingHttpHeaders), ':method': request.method, ':path': pathname + search },
        { endStream: !body, signal: request.signal },
      );
      connection.streams += 1;
      stream.on('error', reject).once('close', () => {
        connection.streams -= 1;
        reject(new Error('the connection was closed'));
      });
      // A response's readers use its status, its headers and its body, and nothing else.
      stream.once('response', (headers) =>
        resolve(Object.assign(stream, { statusCode: headers[':status'], headers }) as unknown as IncomingMessage),
      );
      if (body) stream.end(body);
    });
  }
}
