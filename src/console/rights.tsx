import { createContext, type ComponentChildren, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { pluralOf } from '../kinds/definition.js';
import { KINDS } from '../kinds/index.js';
import { OPERATOR_ROLE, VIEWER_ROLE } from '../tenant/names.js';
import type { Verb } from '../tenant/verb.js';
import { json } from './api.js';
import { useLoaded, type Loaded } from './loading.js';
import { Failure, Notice } from './notice.js';
import { Page } from './page.js';

/** A right as the API names it, such as `update tenants`, or all those that a verb takes. Nothing needs none. */
export type Needed = string | Pick<Verb, 'rights'> | undefined;

const REFRESH_MS = 30_000;

const Rights = createContext<Loaded<string[]>>({ value: [] });

const rightsOf = (needed: Needed): string[] =>
  typeof needed === 'object' ? needed.rights.map((verb) => `${verb} tenants`) : needed ? [needed] : [];

/** Asks what the user may do: in general, or also with one tenant. It decides only what is offered. */
export function RightsProvider({ tenant, children }: { tenant?: string; children: ComponentChildren }): VNode {
  const outer = useContext(Rights);
  const { value, error } = useLoaded(
    (signal) => json<{ allowed: string[] }>(`v1/rights${tenant ? `?tenant=${tenant}` : ''}`, { signal }),
    [tenant],
    REFRESH_MS,
  );
  const all = value && outer.value && [...outer.value, ...value.allowed];
  return <Rights.Provider value={{ value: all, error: error ?? outer.error }}>{children}</Rights.Provider>;
}

/** Says no until the rights are known. */
export function useMay(): (needed: Needed) => boolean {
  const { value = [] } = useContext(Rights);
  return (needed) => rightsOf(needed).every((right) => value.includes(right));
}

export function Offered({ right, children }: { right: Needed; children: ComponentChildren }): VNode | null {
  return useMay()(right) ? <>{children}</> : null;
}

function roleFor(right: string): string {
  const [verb, resource = ''] = right.split(/[ /]/);
  if (resource === 'namespaceclaims') return 'the role owner in this tenant';
  if (verb === 'approve') return 'a place among the approvers of an approval policy';
  if (verb === 'list') return `the ClusterRole ${VIEWER_ROLE}`;
  const kind = KINDS.find((one) => pluralOf(one) === resource);
  return `the ClusterRole ${kind?.operatorWrites ? OPERATOR_ROLE : 'cluster-admin'}`;
}

/** Names the role that would give a right which the user lacks. `doing` begins the sentence. */
export function MissingRight({ right, doing }: { right: string; doing: string }): VNode | null {
  const { value } = useContext(Rights);
  return value && !value.includes(right) ? (
    <p class="muted small">
      {doing} takes {roleFor(right)}.
    </p>
  ) : null;
}

/** A whole page, for somebody who came to it by its address. */
export function Requires({ right, title, children }: { right?: string; title: string; children: VNode }): VNode | null {
  const { value, error } = useContext(Rights);
  if (!right || value?.includes(right)) return children;
  if (!value && error === undefined) return null;
  return (
    <Page title={title} nested>
      {value ? <Notice tone="idle">This page takes {roleFor(right)}.</Notice> : <Failure error={error} />}
    </Page>
  );
}
