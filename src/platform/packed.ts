import { gunzipSync, gzipSync } from 'node:zlib';

/** JSON, compressed and in base64, for a place where size counts. */
export const pack = (value: unknown): string => gzipSync(JSON.stringify(value)).toString('base64');

export const unpack = <T>(packed: string): T => JSON.parse(gunzipSync(Buffer.from(packed, 'base64')).toString()) as T;
