import { controlPlaneVerbs } from '../features/control-plane/verbs.js';
import { credentialVerbs } from '../features/credentials/verbs.js';
import { deletionVerbs } from '../features/deletion/verbs.js';
import { expiryVerbs } from '../features/expiry/verbs.js';
import { repairVerbs } from '../features/repair/verbs.js';
import { suspensionVerbs } from '../features/suspension/verbs.js';
import type { Verb } from '../tenant/verb.js';

// The types are written out because that of a spread loses the verbs' comments in the declaration files.

/** What can be asked of any tenant. */
export const TENANT_VERBS: typeof credentialVerbs &
  typeof repairVerbs &
  typeof suspensionVerbs &
  typeof expiryVerbs &
  typeof deletionVerbs = { ...credentialVerbs, ...repairVerbs, ...suspensionVerbs, ...expiryVerbs, ...deletionVerbs };

/** Every verb, by the name of its method on `Tenantry`. */
export const VERBS: typeof TENANT_VERBS & typeof controlPlaneVerbs = { ...TENANT_VERBS, ...controlPlaneVerbs };

export type VerbAction = (typeof VERBS)[keyof typeof VERBS]['action'];

const BY_ACTION = new Map(Object.values<Verb>(VERBS).map((verb) => [verb.action, verb]));

/** The verb that made a submission. One that applied a manifest has none. */
export const verbOf = ({ action }: { action: string }): Verb | undefined => BY_ACTION.get(action);
