import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { readSettings } from "./settings.ts";

export type Size = "embedded" | "servers";

export interface FreshEnvironment {
  /** For `readSettings`, or for a spawned `goldrun`. */
  env: Record<string, string>;
  remove(): Promise<void>;
}

/** The variables that reach a set of test servers, as `startServers` in test/servers.ts gives them. */
export type ServerAddresses = Record<
  "DATABASE_URL" | "REDIS_URL" | "S3_ENDPOINT" | "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY",
  string
>;

function sharedServers(): ServerAddresses {
  const addresses = process.env.GOLDRUN_TEST_SERVERS;
  if (!addresses) throw new Error("This test needs PostgreSQL, Redis and S3. `npm run test:servers` starts them.");
  return JSON.parse(addresses);
}

async function administer(servers: ServerAddresses, sql: string): Promise<void> {
  const client = new pg.Client({ connectionString: servers.DATABASE_URL, connectionTimeoutMillis: 10_000 });
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

async function removeKeys(url: string, prefix: string): Promise<void> {
  const { Redis } = await import("ioredis");
  const redis = new Redis(url, { retryStrategy: () => null });
  try {
    for await (const keys of redis.scanStream({ match: `${prefix}:*`, count: 1000 })) {
      if (keys.length > 0) await redis.del(keys);
    }
  } finally {
    redis.disconnect();
  }
}

async function removeBucket(env: Record<string, string>): Promise<void> {
  const { s3 } = readSettings(env);
  if (!s3) return;
  const [{ s3Client }, { DeleteBucketCommand }] = await Promise.all([
    import("./blobs/s3-client.ts"),
    import("@aws-sdk/client-s3"),
  ]);
  const client = s3Client(s3);
  // SeaweedFS, as the tests start it, removes a bucket with all that is in it.
  await client.send(new DeleteBucketCommand({ Bucket: s3.bucket })).catch((error: Error) => {
    if (error.name !== "NoSuchBucket") throw error;
  });
  client.destroy();
}

/**
 * The variables of a new, empty site. On servers it has a database, a Redis key space and a bucket of its own: on
 * those that `npm run test:servers` started, unless others are given.
 */
export async function freshEnvironment(
  size: Size = process.env.GOLDRUN_TEST_SIZE === "servers" ? "servers" : "embedded",
  given?: ServerAddresses,
): Promise<FreshEnvironment> {
  const servers = size === "servers" ? (given ?? sharedServers()) : undefined;
  const GOLDRUN_DATA = await mkdtemp(join(tmpdir(), "goldrun-site-"));
  const removeFolder = (): Promise<void> => rm(GOLDRUN_DATA, { recursive: true, force: true, maxRetries: 3 });
  if (!servers) return { env: { GOLDRUN_DATA }, remove: removeFolder };

  const name = `site${randomBytes(8).toString("hex")}`;
  await administer(servers, `create database ${name}`);
  const env = {
    ...servers,
    GOLDRUN_DATA,
    DATABASE_URL: new URL(name, servers.DATABASE_URL).href,
    GOLDRUN_REDIS_PREFIX: name,
    S3_BUCKET: name,
  };
  return {
    env,
    async remove() {
      await Promise.all([
        administer(servers, `drop database if exists ${name} with (force)`),
        removeKeys(servers.REDIS_URL, name),
        removeBucket(env),
        removeFolder(),
      ]);
    },
  };
}
