import { beforeAll } from 'vitest';
import { useStack } from '../../support/stack.js';
import { approvals } from '../approvals/approvals.js';
import { timeLimits } from '../expiry/time-limits.js';
import { hooks } from './hooks.js';

const stack = useStack({ clusters: 2 });
beforeAll(() => stack.session.addMembers());
for (const part of [hooks, approvals, timeLimits]) part(stack);
