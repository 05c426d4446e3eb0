export type { Activities } from '../activities/index.js';
export { prepareWorker, workflowBundlePath, type PreparedWorker, type PrepareOptions } from './prepare.js';
