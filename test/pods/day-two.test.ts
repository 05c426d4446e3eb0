import { describe } from 'vitest';
import { backups } from './backups.js';
import { caRotation, renewal } from './certificates.js';
import { migration } from './migration.js';
import { OLDER, usePods } from './planes.js';
import { takeOver } from './take-over.js';
import { upgrades } from './upgrades.js';

const stack = usePods({ spare: true, versions: OLDER });

const STORIES = { versions: [upgrades, takeOver], certificates: [caRotation, renewal], data: [migration, backups] };

// The stories run side by side, each with tenants of its own. So the worker that one kills is killed under the others too.
describe.concurrent.each(Object.entries(STORIES))('%s', (_, parts) => {
  describe.sequential('in turn', () => parts.forEach((part) => part(stack)));
});
