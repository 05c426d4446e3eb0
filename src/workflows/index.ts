export { sweep } from './sweep.js';
export { tenant } from './tenant.js';
