import { Annotation } from '../../../tenant/names.js';
import { annotate, freshId, verb } from '../../../tenant/verb.js';
import { approvalOf, requesterMarksOn } from '../../approvals/state.js';
import { specOf } from '../../classes/state.js';
import { checkNotProtected } from '../../deletion/state.js';
import { checkHasRun, checkHosted, checkNotPaused, refusal } from '../maintenance/refusals.js';
import { askedOf } from '../maintenance/state.js';
import { annotatedRestoration, restorationText, unansweredRestoration, type Restoration } from './state.js';

export const backupVerbs = {
  /** Backs up a tenant's control plane. Once it is answered, `status.chores.lastBackup` names the archive. */
  backUp: verb({
    action: 'backed up',
    noun: 'backup',
    summary: "Back up a tenant's control plane now, and print the backup's name",
    rights: ['patch'],
    async request(caller, live) {
      checkHasRun(live);
      if (!specOf(live).controlPlane?.backup) throw refusal(live, 'has no spec.controlPlane.backup.store');
      const id = freshId();
      return annotate(caller, live, 'backup', { [Annotation.backup]: id }, id);
    },
    outcome: {
      isAnswered: (tenant) => askedOf(tenant, Annotation.backup) === tenant.status?.chores?.backup?.request,
      failure: ({ status }) => status?.chores?.backup?.error && `The backup failed: ${status.chores.backup.error}`,
      ignoresPhase: true,
    },
    command: {
      name: 'create',
      examples: ['tenantry backup create atlas'],
      result: (_, tenant) => tenant?.status?.chores?.lastBackup?.name ?? '',
    },
    route: {
      id: 'createBackup',
      path: '/backups',
      summary: 'Back up a control plane',
      needs: 'get and patch tenants; delete once there is a backup',
    },
  }),

  // Its method, command and route are written out: a worker has to find the backup first, and it may make a new tenant.
  restoreBackup: verb({
    action: 'restored from backup',
    noun: 'restore',
    summary: "Replace a tenant's data with a backup's, or make a new tenant from one",
    rights: ['patch', 'delete'],
    async request(caller, live, { store, backup }: Restoration) {
      checkHosted(live);
      checkNotProtected(live);
      checkNotPaused(live);
      const { controlPlane, chores } = live.status ?? {};
      const earlier = [annotatedRestoration(live)?.request, controlPlane?.restored, chores?.restore?.request];
      const request = String(Math.max(Date.now(), ...earlier.map((time = '0') => Number(time) + 1)));
      const text = restorationText({ store, backup, request }, live.metadata.uid);
      return annotate(
        caller,
        live,
        'load',
        { [Annotation.restoreBackup]: text, ...requesterMarksOn(live, caller.user) },
        request,
      );
    },
    outcome: {
      awaitsApproval: (tenant) => approvalOf(tenant, unansweredRestoration(tenant)),
      failure({ status }, asked) {
        const failed = status?.chores?.restore;
        if (!failed || failed.request !== annotatedRestoration(asked)?.request) return undefined;
        return `The backup wasn't restored, and the tenant's data is as it was: ${failed.error}`;
      },
    },
  }),
};
