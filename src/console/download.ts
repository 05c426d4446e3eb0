import { call } from './api.js';

/** Saves an answer of the API as a file. */
export async function download(path: string, name: string): Promise<void> {
  const text = await (await call(path)).text();
  // With its own type, some browsers would add an extension.
  const url = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  URL.revokeObjectURL(url);
}
