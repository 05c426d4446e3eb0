import { Context } from '@temporalio/activity';
import type { Queue } from './connect.js';

/** That of the activity which is running. */
export function ownQueue(): Queue {
  const { client, info } = Context.current();
  return { client, taskQueue: info.taskQueue };
}
