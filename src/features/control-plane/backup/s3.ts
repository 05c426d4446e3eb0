import { createHash } from 'node:crypto';
import {
  AbortMultipartUploadCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  ListMultipartUploadsCommand,
  NoSuchKey,
  paginateListObjectsV2,
  PutObjectCommand,
  S3Client,
  type S3ServiceException,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { Bytes } from './archive.js';
import type { ObjectStore } from './object-store.js';
import type { BackupCredentials, BackupStoreSpec } from './schema.js';

/** A bucket with Object Lock refuses an upload that has no checksum. Unlike the newer ones, every store knows this one. */
function addContentMD5(client: S3Client): void {
  client.middlewareStack.add(
    (next, { commandName }) =>
      (args) => {
        if (commandName !== 'PutObjectCommand' && commandName !== 'UploadPartCommand') return next(args);
        const ContentMD5 = createHash('md5')
          .update((args.input as { Body: Uint8Array }).Body)
          .digest('base64');
        return next({ ...args, input: { ...args.input, ContentMD5 } });
      },
    { step: 'initialize' },
  );
}

/** With no keys, the SDK looks for the worker's own identity. `checkBackupCredentials` decides whether it may. */
export function openBucket(
  { bucket: Bucket, prefix, endpoint, region = 'us-east-1' }: NonNullable<BackupStoreSpec['s3']>,
  { accessKeyId, secretAccessKey, 'ca.crt': ca }: BackupCredentials,
): ObjectStore {
  const client = new S3Client({
    endpoint,
    region,
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    forcePathStyle: endpoint !== undefined,
    ignoreConfiguredEndpointUrls: true,
    defaultsMode: 'standard',
    // Not every store knows the newer checksums, and an archive has its own.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 4000, socketTimeout: 60_000, httpsAgent: { ca, keepAlive: true } },
  });
  addContentMD5(client);
  const root = prefix?.replace(/\/?$/, '/') ?? '';
  return {
    async put(path, Body) {
      await new Upload({
        client,
        params: { Bucket, Key: root + path, Body },
        queueSize: 2,
        partSize: 8 * 2 ** 20,
      }).done();
    },
    create: (path, text) =>
      client.send(new PutObjectCommand({ Bucket, Key: root + path, Body: Buffer.from(text), IfNoneMatch: '*' })).then(
        () => true,
        (error: S3ServiceException) => (error.$metadata?.httpStatusCode === 412 ? false : Promise.reject(error)),
      ),
    async get(path) {
      const answer = await client.send(new GetObjectCommand({ Bucket, Key: root + path })).catch((error: unknown) => {
        if (!(error instanceof NoSuchKey)) throw error;
      });
      return answer?.Body as Bytes | undefined;
    },
    async list(folder) {
      const files = [];
      for await (const { Contents = [] } of paginateListObjectsV2(
        { client },
        { Bucket, Prefix: folder ? `${root}${folder}/` : root },
      ))
        files.push(...Contents.map(({ Key = '', Size = 0 }) => ({ path: Key.slice(root.length), bytes: Size })));
      return files;
    },
    remove: async (path) => void (await client.send(new DeleteObjectCommand({ Bucket, Key: root + path }))),
    async removeUnfinished(folder, before) {
      const { Uploads = [] } = await client.send(
        new ListMultipartUploadsCommand({ Bucket, Prefix: `${root}${folder}/` }),
      );
      for (const { Key, UploadId, Initiated = before } of Uploads)
        if (Initiated < before) await client.send(new AbortMultipartUploadCommand({ Bucket, Key, UploadId }));
    },
    close: () => client.destroy(),
  };
}
