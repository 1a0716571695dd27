import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { z } from "zod";

const MB = 1_000_000;
const LOG_LEVELS = ["fatal", "error", "warn", "info", "debug", "trace", "silent"] as const;

export interface S3Settings {
  bucket: string;
  endpoint?: string;
  region: string;
  credentials?: { accessKeyId: string; secretAccessKey: string; sessionToken?: string };
}

/** Plain JSON, so that it can be sent to a child process. */
export interface Settings {
  dataFolder: string;
  databaseUrl?: string;
  redisUrl?: string;
  redisPrefix: string;
  s3?: S3Settings;
  smtpUrl?: string;
  mailFrom: string;
  /** An origin: no path and no final slash. */
  publicUrl?: string;
  admin?: { email: string; password: string };
  rateLimit: boolean;
  /** The addresses and ranges whose `X-Forwarded-*` headers are believed. */
  trustProxy: string[] | false;
  logLevel: (typeof LOG_LEVELS)[number];
  limits: {
    uploadBytes: number;
    unpackedBytes: number;
    entries: number;
    rows: number;
    lineBytes: number;
    uploadsPerMinute: number;
    teamBytes: number;
    failedSignIns: number;
    signUpsPerHour: number;
    stalledSeconds: number;
  };
  /** For `--backup-dir`. */
  backups: { everyHours: number; kept: number };
  metricsToken?: string;
  worker: { concurrency: number; memoryMb: number; fastSeconds: number; slowSeconds: number };
}

export class WrongSettings extends Error {
  override name = "WrongSettings";
}

const count = (usual: number): z.ZodType<number, string | undefined> =>
  z
    .string()
    .regex(/^[1-9]\d{0,8}$/, "must be a whole number from 1 to 999999999, in digits only")
    .transform(Number)
    .default(usual);

/** Node's timers fire at once when set for more than about 24 days. */
const seconds = (usual: number): z.ZodType<number, string | undefined> =>
  count(usual).refine((value) => value <= 2_000_000, "must be at most 2000000");

const address = (...schemes: string[]): z.ZodOptional<z.ZodString> =>
  z
    .string()
    .refine(
      (text) => URL.canParse(text) && schemes.some((scheme) => text.startsWith(`${scheme}://`)),
      `must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`,
    )
    .optional();

const proxy = z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(["loopback", "linklocal", "uniquelocal"])]);
const text = z.string().optional();

const variables = z.object({
  GOLDRUN_DATA: text,
  DATABASE_URL: address("postgres", "postgresql"),
  REDIS_URL: address("redis", "rediss"),
  GOLDRUN_REDIS_PREFIX: z
    .string()
    .regex(/^[\w-]+$/, "must be letters, digits, _ and -")
    .default("goldrun"),
  S3_BUCKET: z
    .string()
    .regex(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "must be a bucket's name: 3 to 63 small letters, digits, . and -")
    .optional(),
  S3_ENDPOINT: address("http", "https"),
  AWS_REGION: text,
  AWS_DEFAULT_REGION: text,
  AWS_ACCESS_KEY_ID: text,
  AWS_SECRET_ACCESS_KEY: text,
  AWS_SESSION_TOKEN: text,
  SMTP_URL: address("smtp", "smtps"),
  GOLDRUN_MAIL_FROM: z
    .string()
    .regex(/^(?:[^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/, "must be an address, or Name <address>")
    .optional(),
  GOLDRUN_PUBLIC_URL: address("http", "https").refine(
    (url) => url === undefined || !URL.canParse(url) || new URL(url).href === `${new URL(url).origin}/`,
    "must have no path, such as https://tasks.example.org",
  ),
  GOLDRUN_ADMIN_EMAIL: z
    .string()
    .regex(/^[^\s@]+@[^\s@]+$/, "must be an e-mail address")
    .optional(),
  GOLDRUN_ADMIN_PASSWORD: z
    .string()
    .min(8, "must have at least 8 characters")
    .max(1000, "must have at most 1,000 characters")
    .optional(),
  GOLDRUN_RATE_LIMIT: z.enum(["on", "off"], "must be on or off").default("on"),
  GOLDRUN_TRUST_PROXY: z
    .string()
    .transform((list) => list.split(",").map((item) => item.trim()))
    .refine(
      (list) => list.every((item) => proxy.safeParse(item).success),
      "must list the proxies' IP addresses or ranges, or loopback, linklocal or uniquelocal, with commas between",
    )
    .optional(),
  GOLDRUN_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).default("info"),
  GOLDRUN_LIMIT_UPLOAD_MB: count(200),
  GOLDRUN_LIMIT_UNPACKED_MB: count(500),
  GOLDRUN_LIMIT_ENTRIES: count(200_000),
  GOLDRUN_LIMIT_ROWS: count(5_000_000),
  GOLDRUN_LIMIT_LINE_MB: count(1),
  GOLDRUN_LIMIT_UPLOADS_PER_MINUTE: count(60),
  GOLDRUN_LIMIT_TEAM_MB: count(2000),
  GOLDRUN_LIMIT_FAILED_SIGN_INS: count(10),
  GOLDRUN_LIMIT_SIGN_UPS_PER_HOUR: count(300),
  GOLDRUN_LIMIT_STALLED_SECONDS: seconds(60),
  GOLDRUN_BACKUP_HOURS: count(6),
  GOLDRUN_BACKUP_KEEP: count(8),
  GOLDRUN_METRICS_TOKEN: z
    .string()
    .regex(/^\S{16,}$/, "must be at least 16 characters, with no space")
    .optional(),
  GOLDRUN_WORKER_CONCURRENCY: count(Math.min(availableParallelism(), 4)),
  GOLDRUN_WORKER_MEMORY_MB: count(2048),
  GOLDRUN_WORKER_FAST_SECONDS: seconds(120),
  GOLDRUN_WORKER_SLOW_SECONDS: seconds(3600),
});

type Variables = z.output<typeof variables>;

/** The first of each pair is of no use without the second. */
const NEEDS: [keyof Variables, keyof Variables][] = [
  ["SMTP_URL", "GOLDRUN_PUBLIC_URL"],
  ["S3_ENDPOINT", "S3_BUCKET"],
  ["S3_ENDPOINT", "AWS_ACCESS_KEY_ID"],
  ["S3_ENDPOINT", "AWS_SECRET_ACCESS_KEY"],
  ["GOLDRUN_ADMIN_EMAIL", "GOLDRUN_ADMIN_PASSWORD"],
  ["GOLDRUN_ADMIN_PASSWORD", "GOLDRUN_ADMIN_EMAIL"],
];

/** An error names each wrong variable and never its value, which may hold a password. */
function parseVariables(env: Record<string, string | undefined>): Variables {
  // Compose files and unit files pass an unset variable as an empty one.
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
  const parsed = variables.safeParse(given);
  const mistakes = [
    ...(parsed.error?.issues ?? []).map((issue) => `${String(issue.path[0])} ${issue.message}`),
    ...NEEDS.filter(([one, other]) => given[one] && !given[other]).map(
      ([one, other]) => `${other} must be set when ${one} is`,
    ),
    ...Object.keys(given)
      .filter((name) => /^GOLDRUN_(LIMIT|WORKER|BACKUP)_/.test(name) && !(name in variables.shape))
      .map((name) => `${name} is not a setting`),
  ];
  if (!parsed.success || mistakes.length > 0) throw new WrongSettings(mistakes.join("\n"));
  return parsed.data;
}

function s3Settings(env: Variables): S3Settings | undefined {
  if (!env.S3_BUCKET) return undefined;
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  return {
    bucket: env.S3_BUCKET,
    endpoint: env.S3_ENDPOINT,
    region: env.AWS_REGION ?? env.AWS_DEFAULT_REGION ?? "us-east-1",
    credentials:
      accessKeyId && secretAccessKey
        ? { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN }
        : undefined,
  };
}

/** The one place that reads a site's environment. */
export function readSettings(environment: Record<string, string | undefined>, flags: { data?: string } = {}): Settings {
  const env = parseVariables(environment);
  const site = env.GOLDRUN_PUBLIC_URL ? new URL(env.GOLDRUN_PUBLIC_URL) : undefined;
  const { GOLDRUN_ADMIN_EMAIL: email, GOLDRUN_ADMIN_PASSWORD: password } = env;
  return {
    dataFolder: resolve(flags.data || env.GOLDRUN_DATA || "goldrun-data"),
    databaseUrl: env.DATABASE_URL,
    redisUrl: env.REDIS_URL,
    redisPrefix: env.GOLDRUN_REDIS_PREFIX,
    s3: s3Settings(env),
    smtpUrl: env.SMTP_URL,
    mailFrom: env.GOLDRUN_MAIL_FROM ?? `goldrun <goldrun@${site?.hostname ?? "localhost"}>`,
    publicUrl: site?.origin,
    admin: email && password ? { email, password } : undefined,
    rateLimit: env.GOLDRUN_RATE_LIMIT === "on",
    trustProxy: env.GOLDRUN_TRUST_PROXY ?? false,
    logLevel: env.GOLDRUN_LOG_LEVEL,
    limits: {
      uploadBytes: env.GOLDRUN_LIMIT_UPLOAD_MB * MB,
      unpackedBytes: env.GOLDRUN_LIMIT_UNPACKED_MB * MB,
      entries: env.GOLDRUN_LIMIT_ENTRIES,
      rows: env.GOLDRUN_LIMIT_ROWS,
      lineBytes: env.GOLDRUN_LIMIT_LINE_MB * MB,
      uploadsPerMinute: env.GOLDRUN_LIMIT_UPLOADS_PER_MINUTE,
      teamBytes: env.GOLDRUN_LIMIT_TEAM_MB * MB,
      failedSignIns: env.GOLDRUN_LIMIT_FAILED_SIGN_INS,
      signUpsPerHour: env.GOLDRUN_LIMIT_SIGN_UPS_PER_HOUR,
      stalledSeconds: env.GOLDRUN_LIMIT_STALLED_SECONDS,
    },
    backups: { everyHours: env.GOLDRUN_BACKUP_HOURS, kept: env.GOLDRUN_BACKUP_KEEP },
    metricsToken: env.GOLDRUN_METRICS_TOKEN,
    worker: {
      concurrency: env.GOLDRUN_WORKER_CONCURRENCY,
      memoryMb: env.GOLDRUN_WORKER_MEMORY_MB,
      fastSeconds: env.GOLDRUN_WORKER_FAST_SECONDS,
      slowSeconds: env.GOLDRUN_WORKER_SLOW_SECONDS,
    },
  };
}
