import { Readable } from 'node:stream';

export const pagesOf = (...pages) => Readable.from(pages);
export const entry = (key, value, expires = undefined) => ({ key, value: Buffer.from(value), expires });

/** Values by key. */
export async function contentsOf({ pages }) {
  const contents = {};
  for await (const page of pages) for (const { key, value } of page) contents[key] = value.toString('latin1');
  return contents;
}

export const headerOf = (name) => ({
  name,
  revision: 7,
  cluster: { id: 'id', version: 'v1.34.3', network: '{}' },
  keys: { 'ca.key': 'hidden' },
  spec: {},
});
