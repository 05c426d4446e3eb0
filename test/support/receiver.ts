import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

export const hook = (name, spec) => ({ apiVersion: 'tenantry.io/v1alpha1', kind: 'Hook', metadata: { name }, spec });

/**
 * A hook's server, which checks signatures and keeps one resource for each hook and tenant. It pays no heed to
 * `sequence`, so a late apply would bring a resource back.
 */
export async function startReceiver(stack) {
  const secret = `whsec_${randomBytes(24).toString('base64')}`;
  const name = `receiver-${randomBytes(4).toString('hex')}`;
  await stack.kube.create({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace: 'tenantry-system' },
    stringData: { secret },
  });
  const receiver = {
    calls: [],
    resources: new Set(),
    /** By hook: answers a call in place of `act` and a plain 200. */
    answers: new Map(),
    callsOf: (tenant, of) => receiver.calls.filter((call) => call.tenant === tenant && (!of || call.hook === of)),
    /** A Hook that selects the tenants with the label NAME=yes. */
    hook: (called, more = {}, http = {}) =>
      hook(called, {
        selector: { matchLabels: { [called]: 'yes' } },
        http: { url: `http://127.0.0.1:${server.address().port}/${called}`, secret: name, ...http },
        ...more,
      }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer(async (request, response) => {
    const body = new Webhook(secret).verify(await text(request), request.headers);
    const { 'webhook-id': id, 'content-type': contentType } = request.headers;
    const call = {
      hook: request.url.slice(1),
      tenant: body.subject ?? body.tenant.name,
      type: body.type,
      id,
      contentType,
      body,
    };
    receiver.calls.push(call);
    const act = () =>
      receiver.resources[body.type === 'tenant.apply' ? 'add' : 'delete'](`${call.hook}/${call.tenant}`);
    const reply = (status = 200, json = undefined, headers = {}) =>
      response.writeHead(status, headers).end(JSON.stringify(json));
    const answer = receiver.answers.get(call.hook) ?? (() => (act(), reply()));
    await answer({ ...call, act, reply, response });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return receiver;
}
