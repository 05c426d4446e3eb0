// An HTTP hook that keeps one zone file for each tenant.
// Usage: HOOK_SECRET=whsec_… node dns-server.js FOLDER [PORT]
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const [folder = 'zones', port = '8099'] = process.argv.slice(2);
const webhook = new Webhook(process.env.HOOK_SECRET);
// A real receiver stores these beside what it makes.
const sequences = new Map();

/**
 * Any call may come twice, so each says how things are to be, whatever they were.
 * @param {import('tenantry').HookCall} call
 * @returns {import('tenantry').HookAnswer}
 */
function handle({ type, tenant, sequence }) {
  if (sequence < (sequences.get(tenant.name) ?? 0)) return {};
  sequences.set(tenant.name, sequence);
  const zone = `${tenant.name}.example.com`;
  if (type === 'tenant.remove') {
    rmSync(join(folder, zone), { force: true });
    return {};
  }
  writeFileSync(
    join(folder, zone),
    tenant.namespaces.map((name) => `${name} IN CNAME ingress.example.com.\n`).join(''),
  );
  return { outputs: { zone } };
}

mkdirSync(folder, { recursive: true });
createServer(async (request, response) => {
  let call;
  try {
    call = webhook.verify(await text(request), request.headers);
  } catch (error) {
    return response.writeHead(401).end(error.message);
  }
  response.setHeader('content-type', 'application/json').end(JSON.stringify(handle(call)));
}).listen(Number(port), '127.0.0.1', () => console.log(`Keeping zones in ${folder}`));
