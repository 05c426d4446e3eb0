import { toTimestamp } from '../../platform/duration.js';
import type { KubeObject } from '../../platform/kube/objects.js';
import type { Binding } from '../../platform/rbac/index.js';
import { Annotation } from '../../tenant/names.js';
import type { Snapshot, Write } from '../../tenant/snapshot.js';

/**
 * Somebody who has a role for a time, and could bind it. Each is a line of an annotation on the namespace, where
 * admission lets them bind only themselves, and only from `since` to `until`. So their bindings can be found again.
 */
export interface Holder {
  since: string;
  until: string;
  role: string;
  /** `User NAME` or `Group NAME`. A service account is a user. */
  subject: string;
}

const CANNOT_BIND = ['edit', 'view'];

/** As admission sees whoever makes a request. */
export const subjectText = (
  { kind, name, namespace }: { kind: string; name: string; namespace?: string },
  place?: string,
): string =>
  kind === 'ServiceAccount' ? `User system:serviceaccount:${namespace || place}:${name}` : `${kind} ${name}`;

const toText = (holders: Holder[]): string =>
  holders.map(({ since, until, role, subject }) => `${since} ${until} ${role} ${subject}`).join('\n');

function recorded(namespace: KubeObject | undefined): Holder[] {
  const text = namespace?.metadata.annotations?.[Annotation.temporaryHolders] ?? '';
  return [...text.matchAll(/^(\S+) (\S+) (\S+) (.+)$/gm)].map(
    ([, since = '', until = '', role = '', subject = '']) => ({
      since,
      until,
      role,
      subject,
    }),
  );
}

const isSame = (a: Holder, b: Holder): boolean => a.role === b.role && a.subject === b.subject;

function wanted({ spec, takenAt }: Snapshot, namespace: string, earlier: Holder[]): Holder[] {
  const holders = new Map<string, Holder>();
  for (const { role, subjects, namespaces, expiresAt } of spec.access) {
    if (!expiresAt || CANNOT_BIND.includes(role) || namespaces?.includes(namespace) === false) continue;
    for (const subject of subjects.map((one) => subjectText(one, namespace))) {
      const holder = { since: toTimestamp(takenAt), until: toTimestamp(Date.parse(expiresAt)), role, subject };
      const since = earlier.find((one) => isSame(one, holder) && one.until !== one.since)?.since ?? holder.since;
      const key = `${role} ${subject}`;
      if (holder.until > (holders.get(key)?.until ?? '')) holders.set(key, { ...holder, since });
    }
  }
  return [...holders.values()];
}

/** For the namespace's annotations. One whose time ran out after `revokeAccess` stays on record for the next operation. */
export function holderMarks(snapshot: Snapshot, namespace: string): Record<string, string> {
  const earlier = recorded(snapshot.get('Namespace', namespace));
  const current = wanted(snapshot, namespace, earlier);
  const holders = [
    ...current,
    ...earlier.filter((one) => one.until !== one.since && !current.some((other) => isSame(one, other))),
  ];
  return holders.length > 0 ? { [Annotation.temporaryHolders]: toText(holders) } : {};
}

/** The namespaces in which somebody's time is up, with all who are recorded there. */
export function endings(snapshot: Snapshot): { live: KubeObject; all: Holder[]; ended: Holder[] }[] {
  const marked = snapshot.owned.filter(({ metadata }) => metadata.annotations?.[Annotation.temporaryHolders]);
  const open = new Set(marked.length > 0 ? snapshot.open : []);
  return marked.flatMap((live) => {
    const [{ name }, all] = [live.metadata, recorded(live)];
    const staying = open.has(name) ? wanted(snapshot, name, all) : [];
    const ended = all.filter((holder) => !staying.some((one) => isSame(one, holder) && one.since === holder.since));
    return ended.length > 0 ? [{ live, all, ended }] : [];
  });
}

export const isMadeBy = ({ metadata, subjects = [] }: Binding, holders: Holder[]): boolean =>
  subjects.length > 0 &&
  holders.some(
    ({ since, subject }) =>
      (metadata.creationTimestamp ?? '') >= since &&
      subjects.every((one) => subjectText(one, metadata.namespace) === subject),
  );

/** From then on admission refuses them any binding. A patch, since they might make any resourceVersion stale. */
export function planHolderEnd(snapshot: Snapshot): Write[] {
  const path = `/metadata/annotations/${Annotation.temporaryHolders.replace('/', '~1')}`;
  return endings(snapshot).flatMap(({ live, all, ended }): Write[] => {
    const value = toText(all.map((holder) => (ended.includes(holder) ? { ...holder, until: holder.since } : holder)));
    const annotations = { ...live.metadata.annotations, [Annotation.temporaryHolders]: value };
    if (value === toText(all)) return [];
    return [
      {
        action: 'configured',
        object: { ...live, metadata: { ...live.metadata, annotations } },
        patch: [
          { op: 'test', path, value: live.metadata.annotations?.[Annotation.temporaryHolders] },
          { op: 'replace', path, value },
        ],
        detail: 'those whose time is up may make no binding',
        optional: true,
      },
    ];
  });
}
