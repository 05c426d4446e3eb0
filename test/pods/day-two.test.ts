import { describe } from 'vitest';
import { backups } from './backups.js';
import { caRotation, renewal } from './certificates.js';
import { migration } from './migration.js';
import { OLDER, usePods } from './planes.js';
import { upgrades } from './upgrades.js';

const stack = usePods({ spare: true, versions: OLDER });

// Each story has tenants of its own. The last of the certificates' kills the worker under the others too.
describe.concurrent('day two', () => {
  describe.sequential('versions', () => upgrades(stack));
  describe.sequential('certificates', () => [caRotation, renewal].forEach((story) => story(stack)));
  describe.sequential('data', () => [migration, backups].forEach((story) => story(stack)));
});
