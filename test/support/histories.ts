import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { ROOT } from './stack.js';

/**
 * With TENANTRY_RECORD=LABEL, saves the tenant's runs as they are now, open or closed, for the replay test.
 * A history that is already there is never replaced: it stands for runs that users have.
 */
export async function recordHistory(stack, tenant, title) {
  const label = process.env.TENANTRY_RECORD;
  if (!label) return;
  const { client, taskQueue } = await stack.client.session.queue();
  mkdirSync(join(ROOT, 'test/histories'), { recursive: true });
  const runs = new Set((await stack.history(tenant)).map(({ runId }) => runId));
  for (const [index, runId] of [...runs].entries()) {
    const history = await client.workflow.getHandle(`${taskQueue}/tenant/${tenant}`, runId).fetchHistory();
    const file = join(ROOT, 'test/histories', `${label}-${title}-${index + 1}.json`);
    const anonymous = (key, value) =>
      key === 'stackTrace' ? '' : typeof value === 'string' ? value.replace(/^\d+@[^-]*/, 'test') : value;
    if (!existsSync(file)) writeFileSync(file, `${JSON.stringify(JSON.parse(historyToJSON(history)), anonymous)}\n`);
  }
}
