import type { Pass } from './pass.js';

/** This step destroys a namespace whose claim was deleted, and then it too reads anew. */
export async function prune(pass: Pass): Promise<void> {
  if ((await pass.snapshot()).doomed.length > 0) pass.forget();
  await pass.converge('prune');
}

export function deleteNamespaces(pass: Pass): Promise<void> {
  // Nothing is destroyed on an earlier step's reading.
  pass.forget();
  return pass.converge('deleteNamespaces');
}
