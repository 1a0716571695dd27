import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import pLimit from "p-limit";
import { z } from "zod";
import { Refusal } from "../calls/refusal.ts";

/** One of OWASP's settings for scrypt: the one that needs 16 MB, so that many sign-ins at once stay small. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

/** Half of libuv's four threads. The others stay free for writing uploads to disk. */
const hashing = pLimit(2);
const MOST_WAITING = 300;

const slowHash = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

/** Normalised, since keyboards compose an accented letter in more than one way. */
async function derive(password: string, salt: Buffer, cost: ScryptOptions): Promise<Buffer> {
  if (hashing.pendingCount >= MOST_WAITING) {
    throw new Refusal(503, "busy", "Too many people are signing in at once. Try again shortly.", { retryAfter: 10 });
  }
  return hashing(() => slowHash(password.normalize("NFKC"), salt, 32, cost));
}

export const givenPassword = z.string({ error: "Give a password." }).max(1000, "Use at most 1,000 characters.");
export const newPassword = givenPassword.min(8, "Use at least 8 characters.");

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64"), key.toString("base64")].join("$");
}

/** With no hash it takes as long and says no, so that the time does not tell who has an account. */
export async function passwordMatches(password: string, hash: string | null | undefined): Promise<boolean> {
  if (!hash) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const found = await derive(password, Buffer.from(salt, "base64"), {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  });
  return timingSafeEqual(found, Buffer.from(key, "base64"));
}
