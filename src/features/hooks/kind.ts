import { reportedState, type ConfigKind, type Row } from '../../kinds/definition.js';
import type { Hook } from './schema.js';

/** Without the query, which may hold a token. */
const targetOf = ({ spec: { http, workflow } }: Hook): string =>
  http ? http.url.replace(/\?.*/, '') : `${workflow?.type} on ${workflow?.taskQueue}`;

export const HOOK = {
  name: 'Hook',
  client: 'hooks',
  writtenBy: 'apply',
  example: 'dns',
  help: {
    group: 'List and delete Hooks; "apply" makes and changes them',
    delete: 'Delete a Hook; what it made stays until each tenant is purged or deleted',
  },
  effect: 'It is called for each tenant that it comes to select, and released for each that it no longer selects',
  printerColumns: [
    { name: 'Ready', type: 'string', jsonPath: '.status.conditions[0].status' },
    { name: 'Message', type: 'string', jsonPath: '.status.conditions[0].message' },
  ],
  row: (hook: Hook): Row => ({
    CALLS: targetOf(hook),
    WHEN:
      hook.spec.events?.join(', ') ??
      (hook.spec.after?.length ? `after ${hook.spec.after.join(', ')}` : 'apply, remove'),
    ...reportedState(hook),
  }),
  isSettled: ({ metadata, status }: Hook): boolean =>
    status?.conditions?.[0]?.observedGeneration === metadata.generation,
} as const satisfies ConfigKind<Hook>;
