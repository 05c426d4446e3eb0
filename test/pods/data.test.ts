import { backups } from './backups.js';
import { migration } from './migration.js';
import { usePods } from './planes.js';

const stack = usePods({ spare: true });

migration(stack);
backups(stack);
