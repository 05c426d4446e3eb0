import type { Pass } from './pass.js';

export function deleteNamespaces(pass: Pass): Promise<void> {
  // Nothing is destroyed on an earlier step's reading.
  pass.forget();
  return pass.converge('deleteNamespaces');
}
