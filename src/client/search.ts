import { InputError } from '../platform/errors.js';
import { hasStatus } from '../platform/kube/errors.js';
import type { Page } from '../platform/kube/kube.js';
import { inParallel } from '../platform/parallel.js';
import type { Tenant } from '../tenant/schema.js';
import { hasWords, LONGEST_SEARCH, searchTextOf, wordsOf, type TenantSearch } from '../tenant/search.js';
import { PHASES } from '../tenant/status/phases.js';
import { summaryOf } from '../tenant/summary.js';
import type { Session } from './session.js';

export interface SearchOptions extends TenantSearch {
  labelSelector?: string;
}

/** A member may list only by name. */
export async function listByName(session: Session, names: string[], labelSelector?: string): Promise<Tenant[]> {
  const pages = await inParallel(names, (name) =>
    session.page({ fieldSelector: `metadata.name=${name}`, labelSelector }),
  );
  return pages.flatMap(({ items }) => items);
}

/** Whoever may not list all tenants gets those of which they are a member. */
async function pageOf(session: Session, labelSelector?: string, next?: string): Promise<Page<Tenant>> {
  try {
    return await session.page({ labelSelector, continue: next });
  } catch (error) {
    const own = hasStatus(error, 403) && !next ? await session.ownTenants() : [];
    if (own.length === 0) throw error;
    return { items: await listByName(session, own, labelSelector), metadata: {} };
  }
}

/** By name. Kubernetes can't search, so this reads every tenant that the selector matches, and holds a page at a time. */
export async function* searchTenants(
  session: Session,
  { labelSelector, search = '', phase }: SearchOptions = {},
): AsyncGenerator<Tenant> {
  if (search.length > LONGEST_SEARCH) throw new InputError(`A search has at most ${LONGEST_SEARCH} characters.`);
  if (phase && !PHASES.includes(phase)) throw new InputError(`A phase is one of: ${PHASES.join(', ')}.`);
  const words = wordsOf(search);
  let next: string | undefined;
  do {
    const { items, metadata } = await pageOf(session, labelSelector, next);
    for (const tenant of items) {
      const summary = summaryOf(tenant);
      if ((!phase || summary.phase === phase) && hasWords(searchTextOf(summary), words)) yield tenant;
    }
    next = metadata.continue;
  } while (next);
}
