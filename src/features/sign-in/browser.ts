import { on } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import open from 'open';
import { note } from '../../cli/terminal.js';
import { InputError, messageOf, UserError } from '../../platform/errors.js';
import { isLoopback } from '../../platform/loopback.js';
import { listenOn, type Address } from '../../platform/service/listen.js';
import type { Provider, Tokens } from './provider.js';

const WAIT_MS = 300_000;

const reply = (response: ServerResponse, status: number, text: string): Promise<void> =>
  new Promise((resolve) =>
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text, resolve),
  );

/** The code flow of a native application, which the browser returns to on loopback. */
export async function byBrowser(provider: Provider, address: Address): Promise<Tokens> {
  if (!isLoopback(address.host)) throw new InputError('--listen must be a loopback address, such as 127.0.0.1:8000.');
  const [server, signal] = [createServer(), AbortSignal.timeout(WAIT_MS)];
  const requests = on(server, 'request', { signal }) as AsyncIterable<[IncomingMessage, ServerResponse]>;
  try {
    const base = await listenOn(server, address, 'http');
    const { url, checks } = await provider.begin(`${base}/callback`);
    note(
      `Sign in at this address, if no browser opens. On a machine without one, use "tenantry login --device-code".\n  ${url}`,
    );
    await open(url).catch(() => undefined);
    for await (const [request, response] of requests) {
      const returned = new URL(`${base}/callback${/\?.*/.exec(request.url ?? '')?.[0] ?? ''}`);
      if (returned.searchParams.get('state') !== checks.state) {
        await reply(response, 404, 'This is not the sign-in that "tenantry login" is waiting for.');
        continue;
      }
      const tokens = provider.complete(returned, checks);
      await tokens.then(
        () => reply(response, 200, 'You are signed in, and can close this tab.'),
        (error: unknown) => reply(response, 400, messageOf(error)),
      );
      return await tokens;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    server.close().closeAllConnections();
  }
  throw new UserError(`Nobody signed in within ${WAIT_MS / 60_000} minutes.`);
}
