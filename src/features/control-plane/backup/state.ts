import { UserError } from '../../../platform/errors.js';
import { Annotation, BACKUP_NAME } from '../../../tenant/names.js';
import type { AnyTenant } from '../../../tenant/on-cluster.js';
import { isApproved } from '../../approvals/state.js';
import { specOf } from '../../classes/state.js';
import { askedOf, scheduleText, type MaintenanceKind } from '../maintenance/requests.js';
import { isHosted } from '../state.js';
import type { BackupStoreSpec } from './schema.js';

/** A move goes first, since a backup would only lengthen its outage. */
export function backupDue(tenant: AnyTenant): boolean {
  const { controlPlane, chores } = tenant.status ?? {};
  const asked = askedOf(tenant, Annotation.backup);
  const possible = isHosted(tenant) && controlPlane?.id !== undefined && controlPlane.offline !== 'Moving';
  return possible && asked !== undefined && asked !== chores?.backup?.request;
}

export interface Restoration {
  store: string;
  backup: string;
  /** Of a restore in place: when it was asked for, in milliseconds. One that `restoreFrom` asks for has none. */
  request?: string;
}

/** It names the very Tenant, and counts only if it is later than the last, so that no old manifest can repeat it. */
export const restorationText = ({ store, backup, request }: Restoration, uid = ''): string =>
  [store, backup, uid, request].join('/');

export function annotatedRestoration(tenant: AnyTenant): Restoration | undefined {
  const [store = '', source, time, uid, request = ''] = askedOf(tenant, Annotation.restoreBackup)?.split('/') ?? [];
  const backup = `${source}/${time}`;
  const valid = uid === tenant.metadata.uid && BACKUP_NAME.test(backup) && /^\d{1,15}$/.test(request);
  return valid ? { store, backup, request } : undefined;
}

/** One that has been neither carried out nor given up, and what an approval of it is for. */
export function unansweredRestoration(tenant: AnyTenant): (Restoration & { subject: string }) | undefined {
  const [asked, { controlPlane, chores }] = [annotatedRestoration(tenant), tenant.status ?? {}];
  const answered = Math.max(Number(controlPlane?.restored) || 0, Number(chores?.restore?.request ?? 0));
  if (!asked || !isHosted(tenant) || Number(asked.request) <= answered) return undefined;
  return { ...asked, subject: `restore-backup/${restorationText(asked, tenant.metadata.uid)}` };
}

/** A restore that waits for its approval is as good as not asked for. */
export function restorationOf(tenant: AnyTenant): Restoration | undefined {
  const open = unansweredRestoration(tenant);
  return open && !isApproved(tenant, open.subject) ? undefined : annotatedRestoration(tenant);
}

export const backups: MaintenanceKind = {
  annotations: { backup: Annotation.backup, 'restore-backup': Annotation.restoreBackup },
  wording: { 'restore-backup': { event: 'BackupRestored' } },
  observed: (tenant) => ({ restore: restorationOf(tenant)?.request }),
  due: ({ restore }, answered) => (restore && restore !== answered.restore ? 'restore-backup' : undefined),
  schedules: [
    {
      name: 'backup',
      timing: ({ backup }) => ({ cron: backup?.schedule, timeZone: backup?.timeZone }),
      annotation: Annotation.backup,
      whilePaused: true,
      isPending: backupDue,
    },
  ],
  settings: 'backup',
  facts(tenant) {
    const [{ status }, settings] = [tenant, specOf(tenant).controlPlane?.backup];
    const { lastBackup, backup, restore } = status?.chores ?? {};
    return {
      Backups: settings && `to ${settings.store}, ${scheduleText(settings.schedule, settings.timeZone)}`,
      'Last backup': lastBackup && `${lastBackup.name}, ${lastBackup.keys} keys`,
      'Backup failed': backup?.error,
      'Restore failed': restore?.error,
    };
  },
};

/** BUCKET at Amazon, and otherwise ENDPOINT/BUCKET. */
export const bucketAddress = ({ bucket, endpoint }: { bucket: string; endpoint?: string }): string =>
  endpoint ? `${endpoint.replace(/\/$/, '')}/${bucket}` : bucket;

export const placeOfBackups = ({ folder = '', s3 }: BackupStoreSpec): string =>
  s3 ? `s3://${s3.bucket}/${s3.prefix ?? ''}${s3.endpoint ? ` at ${s3.endpoint}` : ''}` : folder;

export const sizeText = (bytes: number): string =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/** For whoever is asked to confirm. */
export const RESTORE_WARNING =
  'Everything in its cluster is replaced, its API is down meanwhile, and its kubeconfig is issued anew.';

/** No retry can help. */
export class UnreadableArchive extends UserError {}
