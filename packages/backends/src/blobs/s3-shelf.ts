import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import type { Readable } from "node:stream";
import {
  type BucketLocationConstraint,
  CreateBucketCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  type GetObjectCommandOutput,
  HeadBucketCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3ServiceException,
} from "@aws-sdk/client-s3";
import type { S3Settings } from "../settings.ts";
import { s3Client } from "./s3-client.ts";
import { failWhenSilent } from "./s3-silence.ts";
import { BlobMissing, SHA256, type Shelf, type StoredBlob } from "./shelf.ts";

/** The SDK tries a request again only if its body is in memory. */
const IN_MEMORY_BYTES = 1024 * 1024;
const PREFIX = "blobs/";

const statusOf = (error: unknown): number | undefined =>
  error instanceof S3ServiceException ? error.$metadata.httpStatusCode : undefined;

export function s3Shelf(settings: S3Settings): Shelf {
  const client = s3Client(settings);
  const Bucket = settings.bucket;
  const watched = failWhenSilent(client, Bucket);
  const place = (sha256: string): { Bucket: string; Key: string } => ({ Bucket, Key: PREFIX + sha256 });

  async function exists(request: Promise<unknown>): Promise<boolean> {
    try {
      await request;
      return true;
    } catch (error) {
      if (statusOf(error) === 404) return false;
      throw error;
    }
  }

  async function prepare(): Promise<void> {
    if (await exists(watched((options) => client.send(new HeadBucketCommand({ Bucket }), options)))) return;
    // Amazon wants every region named but its first.
    const named = !settings.endpoint && settings.region !== "us-east-1";
    const where = named ? { LocationConstraint: settings.region as BucketLocationConstraint } : undefined;
    await client.send(new CreateBucketCommand({ Bucket, CreateBucketConfiguration: where })).catch((error: unknown) => {
      const anotherProcessMadeIt = statusOf(error) === 409;
      if (!anotherProcessMadeIt) throw error;
    });
  }

  async function upload(file: string, { sha256, size }: StoredBlob): Promise<void> {
    const stream = size > IN_MEMORY_BYTES ? createReadStream(file) : undefined;
    try {
      const put = new PutObjectCommand({
        ...place(sha256),
        Body: stream ?? (await readFile(file)),
        ContentLength: size,
      });
      await watched((options) => client.send(put, options));
    } finally {
      stream?.destroy();
    }
  }

  async function download(sha256: string): Promise<NonNullable<GetObjectCommandOutput["Body"]>> {
    const object = await watched((options) => client.send(new GetObjectCommand(place(sha256)), options)).catch(
      (error: unknown) => {
        if (statusOf(error) !== 404) throw error;
      },
    );
    if (!object?.Body) throw new BlobMissing(sha256);
    return object.Body;
  }

  return {
    prepare,
    async keep(file, blob) {
      // The bucket is missing if the store was down when the site first started.
      if (await exists(upload(file, blob))) return;
      await prepare();
      await upload(file, blob);
    },
    read: async (sha256) => (await download(sha256)).transformToByteArray(),
    open: async (sha256) => (await download(sha256)) as Readable,
    has: (sha256) => exists(watched((options) => client.send(new HeadObjectCommand(place(sha256)), options))),
    async remove(sha256) {
      await exists(watched((options) => client.send(new DeleteObjectCommand(place(sha256)), options)));
    },
    async *list() {
      await prepare();
      for await (const page of paginateListObjectsV2({ client }, { Bucket, Prefix: PREFIX })) {
        for (const { Key = "", Size = 0 } of page.Contents ?? []) {
          const sha256 = Key.slice(PREFIX.length);
          if (SHA256.test(sha256)) yield { sha256, size: Size };
        }
      }
    },
  };
}
