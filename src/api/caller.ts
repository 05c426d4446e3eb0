import type { Session } from '../client/session.js';
import { Tenantry } from '../client/tenantry.js';
import { pluralOf } from '../kinds/definition.js';
import { CONFIG_KINDS } from '../kinds/index.js';
import { may } from '../platform/kube/access-review.js';
import { tolerate } from '../platform/kube/errors.js';
import { GROUP, SYSTEM_NAMESPACE } from '../tenant/names.js';
import { HttpError } from './problems.js';

/** The resources that administrators register, each with a Secret. */
export const REGISTERED = CONFIG_KINDS.filter(({ writtenBy }) => writtenBy === 'add').map(pluralOf);

/** Somebody with a Kubernetes token. The cluster says who that is and what they may do; we decide nothing. */
export class Caller {
  private constructor(
    readonly user: string,
    readonly client: Tenantry,
  ) {}

  static async authenticate(base: Session, header = ''): Promise<Caller> {
    const [, token] = /^Bearer +([!-~]+)$/i.exec(header) ?? [];
    if (!token) throw new HttpError(401, 'Send a Kubernetes token as "Authorization: Bearer TOKEN".');
    const session = base.as(token);
    const user = await session.user().catch(tolerate(401, 403));
    if (!user || user === 'system:anonymous') throw new HttpError(401, "Kubernetes doesn't accept this token.");
    return new Caller(user, new Tenantry(session));
  }

  #allowed(resourceAttributes: object): Promise<boolean> {
    return may(this.client.session.kube, resourceAttributes);
  }

  may(verb: string, name?: string, subresource?: string): Promise<boolean> {
    return this.#allowed({ group: GROUP, resource: 'tenants', verb, name, subresource });
  }

  /** So that nobody is asked for credentials that they can't store. */
  async mayAdd(): Promise<string[]> {
    if (!(await this.#allowed({ resource: 'secrets', verb: 'create', namespace: SYSTEM_NAMESPACE }))) return [];
    const allowed = await Promise.all(
      REGISTERED.map((resource) => this.#allowed({ group: GROUP, resource, verb: 'create' })),
    );
    return REGISTERED.filter((_, index) => allowed[index]);
  }

  /** For what the server reads or does on the caller's behalf with its own rights. */
  async require(verb: string, name?: string, subresource?: string): Promise<void> {
    if (await this.may(verb, name, subresource)) return;
    const what = ['tenants', subresource].filter(Boolean).join('/');
    throw new HttpError(403, `"${this.user}" may not ${verb} ${what}${name ? ` "${name}"` : ''}.`);
  }

  /** The tenants that a member may list by name, or nothing for a caller who may list all. */
  async ownTenants(): Promise<string[] | undefined> {
    if (await this.may('list')) return undefined;
    const names = await this.client.session.ownTenants();
    if (names.length === 0) throw new HttpError(403, `"${this.user}" may not list tenants, and is a member of none.`);
    return names;
  }
}
