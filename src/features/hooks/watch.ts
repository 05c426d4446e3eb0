import { withoutManagedFields } from '../../platform/kube/objects.js';
import { WatchCache } from '../../platform/kube/watch-cache.js';
import type { Change } from '../../tenant/cache.js';
import { HOOK_WORKFLOW } from '../../tenant/operation.js';
import { TenantChecks, type Due } from '../../tenant/tenant-checks.js';
import type { Watch, WatchContext } from '../../tenant/watch.js';
import { hooksChange } from './due.js';
import type { Hook } from './schema.js';

/** Has a tenant's workflow call its hooks when they, or what they are told of it, have changed. */
export class HookWatch implements Watch {
  readonly #hooks = new WatchCache<Hook>();
  readonly #checks: TenantChecks;

  constructor(private readonly context: WatchContext) {
    this.#checks = new TenantChecks(context, (name) => this.#check(name));
  }

  run(): Promise<void> {
    const { kube, signal, reconcile } = this.context;
    return this.#hooks.run(kube, 'Hook', {
      signal,
      keep: withoutManagedFields,
      onChange: ([changed = ''], event) => {
        const { objects } = this.#hooks;
        if (event && event.before?.metadata.generation === objects.get(changed)?.metadata.generation) return;
        for (const [name, { spec }] of objects)
          if (!event || name === changed || spec.after?.length) reconcile(name, {}, HOOK_WORKFLOW);
        this.onChange('Tenant');
      },
    });
  }

  onChange(kind: string, change?: Change): void {
    const { tenants } = this.context.known;
    if (kind !== 'Tenant') return;
    for (const name of change ? [change.name] : tenants.keys())
      if (this.#hooks.objects.size > 0 || tenants.get(name)?.status?.observedHooks) this.#checks.add(name);
  }

  #check(name: string): Due | undefined {
    if (!this.#hooks.listed) return { wait: true };
    const tenant = this.context.known.tenants.get(name);
    const key = tenant && hooksChange([...this.#hooks.objects.values()], tenant);
    return key ? { key, request: { priority: 'background' } } : undefined;
  }
}
