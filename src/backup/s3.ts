import {
  AbortMultipartUploadCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  ListMultipartUploadsCommand,
  NoSuchKey,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { BackupCredentials, BackupStoreSpec } from '../model/backup-store.js';
import type { Bytes } from './archive.js';
import type { Shelf } from './shelf.js';

/** The Secret's credentials are the only ones used: whoever writes a BackupStore must not get to spend the worker's own. */
export function openBucket(
  { bucket: Bucket, prefix, endpoint, region = 'us-east-1' }: NonNullable<BackupStoreSpec['s3']>,
  { accessKeyId = '', secretAccessKey = '', 'ca.crt': ca }: BackupCredentials,
): Shelf {
  const client = new S3Client({
    endpoint,
    region,
    credentials: { accessKeyId, secretAccessKey },
    forcePathStyle: endpoint !== undefined,
    ignoreConfiguredEndpointUrls: true,
    defaultsMode: 'standard',
    // Not every store knows the newer checksums, and an archive has its own.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 4000, socketTimeout: 60_000, httpsAgent: { ca, keepAlive: true } },
  });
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
    async tidy(folder, before) {
      const { Uploads = [] } = await client.send(
        new ListMultipartUploadsCommand({ Bucket, Prefix: `${root}${folder}/` }),
      );
      for (const { Key, UploadId, Initiated = before } of Uploads)
        if (Initiated < before) await client.send(new AbortMultipartUploadCommand({ Bucket, Key, UploadId }));
    },
    close: () => client.destroy(),
  };
}
