import { identify, type Guard } from '../../platform/kube/objects.js';
import { sameAmounts, toMilli } from '../../platform/kube/quantity.js';
import { canonical, compare, remove } from '../../tenant/compare.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { sortedSet, storeInventory } from '../../tenant/inventory/plan.js';
import { isManaged, ownMetadata } from '../../tenant/metadata.js';
import {
  Annotation,
  CLAIM_CRD,
  claimsNamespace,
  FINALIZER,
  isReservedNamespace,
  Label,
  Reserved,
} from '../../tenant/names.js';
import { annotatedRequest, hasFinalizer } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import type { PlanContext, Snapshot, Write } from '../../tenant/snapshot.js';
import { approverMarks } from '../approvals/state.js';
import { verdictOf } from '../deletion/state.js';
import { claimExpiry, isNear } from '../expiry/state.js';
import { ownNamespace } from '../namespaces/plan.js';
import { suspensionLabels } from '../suspension/state.js';
import type { NamespaceClaim } from './schema.js';

export const CLAIM_COUNT = `count/${CLAIM_CRD}`;

const nameOf = ({ metadata }: NamespaceClaim): string => metadata.name;

/** Why the tenant can't have this name. It never says whose the name is. */
function objection(snapshot: Snapshot, name: string): string | undefined {
  const prefix = `${snapshot.name}-`;
  if (!name.startsWith(prefix)) return `must begin with "${prefix}"`;
  if (isReservedNamespace(name)) return 'is reserved';
  if (snapshot.spec.namespaces.some((entry) => entry.name === name)) return "is in the tenant's spec";
  const live = snapshot.get('Namespace', name)?.metadata;
  // One that bears the marks of this tenant's claim was left by a lost inventory.
  if (live)
    return live.annotations?.[Annotation.owner] === snapshot.name && live.labels?.[Label.claimed]
      ? undefined
      : 'is taken';
  const isTheirs = (other: Tenant): boolean =>
    (other.metadata.name.startsWith(prefix) && `${name}-`.startsWith(`${other.metadata.name}-`)) ||
    resolveSpec(other).namespaces.some((entry) => entry.name === name) ||
    (other.metadata.name !== snapshot.name &&
      resolveSpec(other).access.some(({ subjects }) => subjects.some(({ namespace }) => namespace === name)));
  const trusted = snapshot.cluster?.spec?.network?.allowFrom?.includes(name);
  if (trusted || snapshot.list<Tenant>('Tenant').some(isTheirs)) return 'is taken';
  return name.slice(prefix.length).endsWith('-default') ? "could be another tenant's default namespace" : undefined;
}

const COUNTED_GUARDS = {
  RoleBinding: 'count/rolebindings.rbac.authorization.k8s.io',
  NetworkPolicy: 'count/networkpolicies.networking.k8s.io',
  LimitRange: 'count/limitranges',
};

/** A quota may count what we put into each namespace. Gives a resource that has no room for that many more. */
function shortage(snapshot: Snapshot, more: number): string | undefined {
  const short = ([kind, resource]: [string, string]): boolean => {
    const lists = snapshot.usable.map((namespace) => snapshot.list(kind, namespace));
    const each = Math.max(0, ...lists.map((objects) => objects.filter(isManaged).length));
    const total = snapshot.spec.quota[resource];
    return total !== undefined && toMilli(lists.flat().length + each * more) > toMilli(total);
  };
  return Object.entries(COUNTED_GUARDS).find(short)?.[1];
}

/** The claims that haven't been granted, refused ones too, oldest first, each with the reason to refuse it, if there is one. */
function judgeNewClaims(snapshot: Snapshot): { claim: NamespaceClaim; refusal?: string }[] {
  const { claimed, spec, takesClaims } = snapshot;
  const age = ({ metadata }: NamespaceClaim): string => `${metadata.creationTimestamp} ${metadata.name}`;
  // The native quota holds the cap. This holds it too for namespaces whose claims have vanished.
  let granted = 0;
  let room = (spec.maxClaims ?? 0) - claimed.length;
  return (takesClaims ? snapshot.claims : [])
    .filter(({ metadata }) => !metadata.deletionTimestamp)
    .filter((claim) => !claimed.includes(nameOf(claim)))
    .sort((a, b) => (age(a) < age(b) ? -1 : 1))
    .map((claim) => {
      const reason = objection(snapshot, nameOf(claim));
      if (reason) return { claim, refusal: `the name "${nameOf(claim)}" ${reason}` };
      const lacking = shortage(snapshot, (granted += 1));
      if (lacking)
        return { claim, refusal: `the tenant's quota of ${lacking} has no room for another namespace's guards` };
      return (room -= 1) < 0
        ? { claim, refusal: `the tenant may claim at most ${spec.maxClaims} namespaces` }
        : { claim };
    });
}

function grantable(snapshot: Snapshot): string[] {
  return judgeNewClaims(snapshot).flatMap(({ claim, refusal }) => (refusal ? [] : [nameOf(claim)]));
}

/** The id of the last request to change a claim's labels, annotations or time to live. */
function changeOf(claim: NamespaceClaim): string | undefined {
  const request = annotatedRequest(claim);
  return request?.action === 'change' ? request.id : undefined;
}

const isChanged = (claim: NamespaceClaim): boolean =>
  claim.status?.phase === 'Ready' && changeOf(claim) !== claim.status.observedChange;

/** A claim that is still to be acted on. Those that only wait, for time to pass or a namespace to go, come last. */
export function openClaim(snapshot: Snapshot, now: Date): NamespaceClaim | undefined {
  const freed = grantable(snapshot);
  const deleted = snapshot.claims.filter((claim) => claim.metadata.deletionTimestamp && hasFinalizer(claim));
  const isDue = (claim: NamespaceClaim): boolean => {
    const { phase, braked, heldUntil = '' } = claim.status ?? {};
    if (phase !== 'Held') return phase !== 'Deleting';
    if (braked) return verdictOf(claim) !== undefined;
    return heldUntil <= now.toISOString() || (verdictOf(claim) ?? 'confirm') !== 'confirm';
  };
  return (
    snapshot.claims.find(
      (claim) =>
        !claim.metadata.deletionTimestamp &&
        (!claim.status?.phase || freed.includes(nameOf(claim)) || isChanged(claim)),
    ) ??
    deleted.find(isDue) ??
    deleted.find(({ status }) => status?.phase === 'Deleting')
  );
}

export function planClaimsHome(snapshot: Snapshot): Write[] {
  if (!snapshot.selfService) return [];
  const name = claimsNamespace(snapshot.name);
  const live = snapshot.get('Namespace', name);
  const wanted = ownNamespace(snapshot.name, name, 'restricted', {
    labels: suspensionLabels(snapshot.spec),
    annotations: {
      ...(snapshot.spec.protected && { [Annotation.protected]: 'true' }),
      ...approverMarks(snapshot.tenant),
    },
  });
  if (!live || snapshot.takesClaims) return [compare(live, wanted)];
  return [
    {
      action: 'skipped',
      object: wanted,
      detail: snapshot.claimsHome ? 'is terminating, and will be made again' : NOT_OURS,
    },
  ];
}

const NOT_OURS = 'was made by someone else; delete it, or leave out spec.selfService';

export const claimsHomeConflicts = (snapshot: Snapshot): string[] =>
  planClaimsHome(snapshot)
    .filter(({ action }) => action === 'skipped' && !snapshot.claimsHome)
    .map(({ object }) => `${identify(object)} ${NOT_OURS}`);

function setFinalizer(claim: NamespaceClaim, held: boolean): Write {
  const others = (claim.metadata.finalizers ?? []).filter((finalizer) => finalizer !== FINALIZER);
  const metadata = { ...claim.metadata, finalizers: held ? [...others, FINALIZER] : others };
  return { action: 'configured', object: { ...claim, metadata }, detail: held ? '+finalizer' : '-finalizer' };
}

/** The finalizer goes on before the namespace is made: only so can we see that its claim was deleted. */
export function planClaimHolds(snapshot: Snapshot): Write[] {
  const held = snapshot.takesClaims ? [...snapshot.claimed, ...grantable(snapshot)] : [];
  return snapshot.claims
    .filter((claim) => held.includes(nameOf(claim)) && !claim.metadata.deletionTimestamp && !hasFinalizer(claim))
    .map((claim) => setFinalizer(claim, true));
}

export function planClaimGrants(snapshot: Snapshot): Write[] {
  const { inventory } = snapshot;
  const granted = grantable(snapshot);
  if (granted.length === 0) return [];
  return storeInventory(snapshot, {
    ...inventory,
    namespaces: sortedSet(inventory.namespaces, granted),
    claimed: sortedSet(snapshot.claimed, granted),
  });
}

export function planClaimCap(snapshot: Snapshot): Write[] {
  if (!snapshot.takesClaims) return [];
  const namespace = claimsNamespace(snapshot.name);
  const hard = { [CLAIM_COUNT]: String(snapshot.spec.maxClaims) };
  const metadata = ownMetadata(snapshot.name, Reserved.claimCap, { namespace });
  return [
    compare<Guard>(
      snapshot.get('ResourceQuota', Reserved.claimCap, namespace),
      { apiVersion: 'v1', kind: 'ResourceQuota', metadata, spec: { hard } },
      (live) =>
        sameAmounts(live.spec.hard as Record<string, string>, hard) ? [] : [`at most ${snapshot.spec.maxClaims}`],
    ),
  ];
}

type ClaimStatus = NonNullable<NamespaceClaim['status']>;

export function answer(
  claim: NamespaceClaim,
  phase: NonNullable<ClaimStatus['phase']>,
  message: string,
  more: ClaimStatus = {},
): Write[] {
  const status = {
    phase,
    message,
    ...more,
    conditions: [
      { type: 'Ready', status: phase === 'Ready' ? 'True' : 'False', reason: phase },
      ...(more.conditions ?? []),
    ],
  };
  if (canonical(status) === canonical(claim.status)) return [];
  const object: NamespaceClaim = { ...claim, status };
  return [{ action: 'configured', object, subresource: 'status', detail: `${phase}: ${message}` }];
}

const isReopening = (snapshot: Snapshot, name: string): boolean => snapshot.markedClosed([name]).length > 0;

/** Comes after guards and access, so Ready means usable. A refusal stands for as long as its cause does. */
export function planClaimAnswers(snapshot: Snapshot, { now }: PlanContext): Write[] {
  const { claimed } = snapshot;
  const open = snapshot.open.filter((name) => !isReopening(snapshot, name));
  const refused = judgeNewClaims(snapshot).flatMap(({ claim, refusal }) =>
    refusal ? answer(claim, 'Refused', refusal) : [],
  );
  const granted = snapshot.claims
    .filter((claim) => claimed.includes(nameOf(claim)) && open.includes(nameOf(claim)))
    .flatMap((claim) => {
      const expiresAt = claimExpiry(claim);
      const conditions = isNear(expiresAt, now) ? [{ type: 'Expiring', status: 'True', reason: 'Expiring' }] : [];
      return answer(claim, 'Ready', `the namespace is ready${expiresAt ? ` until ${expiresAt}` : ''}`, {
        expiresAt,
        observedChange: changeOf(claim),
        conditions,
      });
    });
  return [...refused, ...granted];
}

export function planClaimRelease(snapshot: Snapshot): Write[] {
  const { claimed, takesClaims } = snapshot;
  // A claim that is being restored says which saved bindings are to come back.
  const going = [...snapshot.held, ...snapshot.givenUp, ...snapshot.open.filter((name) => isReopening(snapshot, name))];
  const needed = (claim: NamespaceClaim): boolean =>
    takesClaims && (claim.metadata.deletionTimestamp ? going : claimed).includes(nameOf(claim));
  return snapshot.claims
    .filter((claim) => hasFinalizer(claim) && !needed(claim))
    .map((claim) => setFinalizer(claim, false));
}

export function planClaimsHomeDeletion(snapshot: Snapshot): Write[] {
  return snapshot.selfService ? [] : remove([snapshot.claimsHome]);
}
