import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import { z } from "zod";

/** One of OWASP's settings for scrypt: the one that needs 16 MB, so that many sign-ins at once stay small. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

const derive = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

export const newPassword = z
  .string({ error: "Give a password." })
  .min(8, "Use at least 8 characters.")
  .max(1000, "Use at most 1,000 characters.");

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password.normalize("NFKC"), salt, 32, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64"), key.toString("base64")].join("$");
}

/** With no hash it takes as long and says no, so that the time does not tell who has an account. */
export async function passwordMatches(password: string, hash: string | null | undefined): Promise<boolean> {
  if (!hash) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const found = await derive(password.normalize("NFKC"), Buffer.from(salt, "base64"), 32, {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  });
  return timingSafeEqual(found, Buffer.from(key, "base64"));
}
