import type { Description } from '../client/describe.js';
import { describeSubject } from '../features/access/plan.js';
import { policiesOf, requestsOf } from '../features/approvals/state.js';
import { describeClass, describeOrigin } from '../features/classes/origins.js';
import { controlPlaneFacts } from '../features/control-plane/maintenance/state.js';
import { holdOf } from '../features/deletion/state.js';
import { tenantExpiry } from '../features/expiry/state.js';
import { describeHook, hooksOf } from '../features/hooks/state.js';
import { describeNodes } from '../features/nodes/state.js';
import { describeResource } from '../features/resources/defaults.js';
import { toSeconds } from '../platform/duration.js';
import { summarize } from '../tenant/compare.js';
import { claimsNamespace } from '../tenant/names.js';
import { summaryOf } from '../tenant/summary.js';
import { withEitherClient, type GlobalFlags } from './connection.js';
import { print, printAs, table } from './terminal.js';

function summary({ tenant, effective }: Description): string[][] {
  const { metadata, status } = tenant;
  const { phase, message } = summaryOf(tenant);
  const credential = metadata.deletionTimestamp ? undefined : status?.credential;
  const [assigned, expiry] = [describeClass(tenant), tenantExpiry(tenant)];
  const policies = policiesOf(tenant).map(({ name, actions }) => `${name} (${actions.join(', ')})`);
  return [
    ['Name:', metadata.name],
    ['Phase:', `${phase} (${message})`],
    ...(status?.paused ? [['Paused:', 'yes: no repair or renewal until "tenantry unpause"']] : []),
    ['Generation:', `${metadata.generation} (observed: ${status?.observedGeneration ?? 'none'})`],
    ...(assigned ? [['Class:', assigned]] : []),
    ['Created:', metadata.creationTimestamp ?? ''],
    ['Pod security:', effective.podSecurity],
    ...(effective.nodes ? [['Nodes:', describeNodes(effective.nodes)]] : []),
    ['Isolation:', `${effective.isolation ? 'on' : 'off'}${effective.membersMayOpen ? '; members may open it' : ''}`],
    ...(effective.maxClaims === undefined
      ? []
      : [
          [
            'Self-service:',
            `${status?.claimedNamespaces?.length ?? 0} of ${effective.maxClaims} namespaces; claims go in ${claimsNamespace(metadata.name)}`,
          ],
        ]),
    [
      'On deletion:',
      `${effective.retain ? 'Retain' : 'Delete'}${toSeconds(effective.gracePeriod) > 0 ? ` after ${effective.gracePeriod}` : ''}${effective.protected ? ', protected' : ''}`,
    ],
    ...(expiry ? [['Expires:', expiry]] : []),
    ...(policies.length > 0 ? [['Approval policies:', policies.join('; ')]] : []),
    [
      'Kubeconfig:',
      credential ? `from ${credential.issuer}; renews ${credential.renewAt}, expires ${credential.expiresAt}` : 'none',
    ],
  ];
}

function sections({ tenant, effective, quota, origins = [] }: Description): Record<string, string[][]> {
  const { namespaces = [], claimedNamespaces = [], heldNamespaces = [], releasedNamespaces = [] } = tenant.status ?? {};
  const state = (name: string): string =>
    tenant.metadata.deletionTimestamp
      ? holdOf(tenant, new Date())
        ? 'held: no access'
        : 'leaving'
      : namespaces.includes(name)
        ? 'active'
        : 'not ready';
  const amounts = (field: string, list: object): string =>
    `${field} ${Object.entries(list)
      .map((entry) => entry.join('='))
      .join(' ')}`;
  const { parts, clusters = [] } = tenant.status ?? {};
  const use = (name: string): string => {
    const { hard = {}, used = {} } = parts?.[name]?.quota ?? {};
    return parts?.[name]?.released
      ? ''
      : summarize(Object.entries(hard).map(([resource, total]) => `${resource} ${used[resource]}/${total}`));
  };
  return {
    'Control plane': Object.entries(controlPlaneFacts(tenant)),
    Clusters: parts ? clusters.map(({ name, state, message = '' }) => [name, state, message, use(name)]) : [],
    Namespaces: [
      ...effective.namespaces.map(({ name, podSecurity, quota }) => [
        name,
        [state(name), podSecurity, ...Object.entries(quota ?? {}).map(([side, list]) => amounts(side, list))]
          .filter(Boolean)
          .join(', '),
      ]),
      ...claimedNamespaces.map((name) => [
        name,
        heldNamespaces.includes(name) ? 'held: no access, claim deleted' : `${state(name)}, claimed`,
      ]),
      ...releasedNamespaces.map((name) => [name, 'released: no access, contents kept']),
    ],
    Access: (tenant.status?.deletion ? [] : effective.access).flatMap(
      ({ role, subjects, namespaces, expiresAt, request }) =>
        subjects.map((subject) => [
          role,
          describeSubject(tenant.metadata.name, subject),
          namespaces?.join(', ') ?? 'all namespaces',
          ...(expiresAt ? [`until ${expiresAt}${request ? `, by the request ${request}` : ''}`] : []),
        ]),
    ),
    Requests: requestsOf(tenant).map(({ name, state, requester = '', summary }) => [name, state, requester, summary]),
    Hooks: hooksOf(tenant).map((hook) => [hook.name, hook.state, describeHook(hook)]),
    Quota: quota.map(({ resource, scope, used, total, namespaces }) => [
      scope ? `${resource} in ${scope}` : resource,
      `${used} of ${total}`,
      summarize(namespaces.map((use) => `${use.name} ${use.used}/${use.share}`)),
    ]),
    Limits: effective.limits.map(({ type, ...fields }) => [
      type,
      Object.entries(fields)
        .map(([field, list]) => amounts(field, list))
        .join('; '),
    ]),
    Allowed: Object.entries(effective.allowed).map(([name, items]) => [name, items.join(', ') || 'none']),
    'Network policies': effective.policies.map(({ name, namespace }) => [name, namespace ?? 'all namespaces']),
    Resources: (effective.resources ?? []).map(describeResource),
    'Where its values come from': origins.map((origin) => [origin.path, describeOrigin(origin), origin.value]),
  };
}

export function describe(flags: GlobalFlags, name: string): Promise<void> {
  return withEitherClient(flags, async (client) => {
    const description = await client.describe(name);
    if (flags.output) return printAs(flags.output, description);
    const parts = Object.entries(sections(description)).filter(([, rows]) => rows.length > 0);
    print(
      [table(summary(description)), ...parts.map(([title, rows]) => `${title}:\n${table(rows, '  ')}`)].join('\n\n'),
    );
  });
}
