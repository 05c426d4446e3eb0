import { APPROVAL_POLICY, APPROVAL_REQUEST } from '../features/approvals/kind.js';
import { TENANT_CLASS } from '../features/classes/kind.js';
import { CLUSTER } from '../features/clusters/kind.js';
import { BACKUP_STORE } from '../features/control-plane/backup/kind.js';
import { DATA_STORE } from '../features/control-plane/storage/kind.js';
import { HOOK } from '../features/hooks/kind.js';
import { TENANT_ROLE } from '../features/roles/kind.js';
import { NAMESPACE_CLAIM } from '../features/self-service/kind.js';
import { TENANT } from '../tenant/kind.js';
import type { ConfigKind, KindDefinition } from './definition.js';

const CONFIG = [CLUSTER, DATA_STORE, BACKUP_STORE, TENANT_ROLE, TENANT_CLASS, HOOK, APPROVAL_POLICY];
const ALL = [TENANT, ...CONFIG, NAMESPACE_CLAIM, APPROVAL_REQUEST];

export type OwnKind = (typeof ALL)[number]['name'];

type WrittenBy<How> = ConfigKind &
  Pick<Extract<(typeof CONFIG)[number], { writtenBy: How }>, 'name' | 'client' | 'writtenBy'>;
export type AppliedKind = WrittenBy<'apply'>;
export type RegisteredKind = WrittenBy<'add'>;
export type ListedKind = AppliedKind | RegisteredKind;

/** In the order of the CLI's help and the console's menu. */
export const CONFIG_KINDS: ListedKind[] = CONFIG;

export const KINDS: (KindDefinition & { name: OwnKind })[] = ALL;

export const OWN_KINDS = KINDS.map(({ name }) => name);

export const configKindOf = (name: string): ListedKind | undefined => CONFIG_KINDS.find((kind) => kind.name === name);

declare module '../platform/kube/kinds.js' {
  interface CustomKinds {
    name: OwnKind;
  }
}
