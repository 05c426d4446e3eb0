import type { Kube } from '../kube/kube.js';
import { watch } from '../kube/watch.js';
import { isInOrder } from '../model/due.js';
import { customRoleName, DNS_LABEL, Label } from '../model/names.js';
import type { Look } from '../model/operation.js';
import { customRolesOf, isLive, otherManagerOf } from '../model/site.js';
import type { Role } from '../rbac/index.js';
import { canonical } from '../render/compare.js';
import { clustersNeeding, planClusterRole, rulesOf, tiesDue } from '../render/roles.js';
import type { TenantWatch } from '../service/tenant-watch.js';

const SETTLE_MS = 50;

/** Starts a TenantRole's workflow when its ClusterRoles, its owner or its status aren't as they should be. */
export class RoleWatch {
  /** By cluster and TenantRole. */
  readonly #held = new Map<string, Map<string, Role>>();
  /** What each unsettled role's workflow has been told of. */
  #told = new Map<string, string>();
  #due = false;

  constructor(
    private readonly known: TenantWatch,
    private readonly look: (role: string, look: Look) => void,
  ) {}

  async follow(kube: Kube, signal: AbortSignal): Promise<void> {
    const held = new Map<string, Role>();
    const take = (role: Role, deleted = false): void => {
      const name = role.metadata.name.slice(customRoleName('').length);
      if (!role.metadata.name.startsWith(customRoleName('')) || !DNS_LABEL.test(name)) return;
      if (deleted) held.delete(name);
      else held.set(name, role);
      this.review();
    };
    const onList = (roles: Role[]): void => {
      held.clear();
      this.#held.set(kube.cluster, held);
      for (const role of roles) take(role);
      this.review();
    };
    await watch<Role>(kube, 'ClusterRole', { signal, labelSelector: Label.role, onList, onEvent: take });
    if (this.#held.get(kube.cluster) === held) this.#held.delete(kube.cluster);
  }

  review(): void {
    if (!this.#due) setTimeout(() => this.#review(), SETTLE_MS).unref();
    this.#due = true;
  }

  #review(): void {
    this.#due = false;
    if (!this.known.complete) return;
    const { world, tenants } = this.known;
    const names = new Set([
      ...world.roles.map(({ metadata }) => metadata.name),
      ...[...this.#held.values()].flatMap((held) => [...held.keys()]),
    ]);
    const users = names.size > 0 ? [...tenants.values()].filter((tenant) => customRolesOf(tenant).length > 0) : [];
    const told = new Map<string, string>();
    for (const name of names) {
      const role = world.roles.find(({ metadata }) => metadata.name === name);
      const needed = clustersNeeding(role, users, world);
      const wrong = [...this.#held].filter(
        ([cluster, held]) =>
          planClusterRole(held.get(name), needed.includes(cluster) ? role : undefined, world.roles).length > 0,
      );
      const ties =
        role &&
        (!otherManagerOf(role) || role.metadata.deletionTimestamp) &&
        tiesDue(role, tenants.get(role.spec?.tenant ?? ''));
      const unreported =
        role && isLive(role) && (!isInOrder(role) || canonical(role.status?.clusters) !== canonical(needed));
      if (wrong.length === 0 && !ties && !unreported) continue;
      const { uid, generation, labels } = role?.metadata ?? {};
      const faults = wrong.map(([cluster, held]) => `${cluster}/${held.get(name)?.metadata.resourceVersion}`);
      const state = canonical([uid, generation, labels, role && rulesOf(role, world.roles), needed, ties, faults]);
      told.set(name, state);
      if (this.#told.get(name) !== state) this.look(name, { clusters: wrong.map(([cluster]) => cluster) });
    }
    this.#told = told;
  }
}
