import { randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from "node:crypto";
import { promisify } from "node:util";
import { z } from "zod";
import { inTurn } from "./hashing-queue.ts";

/** One of OWASP's settings for scrypt: the one that needs 16 MB, so that many sign-ins at once stay small. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

const slowHash = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

/** Normalised, since keyboards compose an accented letter in more than one way. */
function derive(password: string, salt: Buffer, cost: ScryptOptions, address: string): Promise<Buffer> {
  return inTurn(address, () => slowHash(password.normalize("NFKC"), salt, 32, cost));
}

export const givenPassword = z.string({ error: "Give a password." }).max(1000, "Use at most 1,000 characters.");
export const newPassword = givenPassword.min(8, "Use at least 8 characters.");

/** `address` is the caller's, where there is one. */
export async function hashPassword(password: string, address = ""): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST, address);
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64"), key.toString("base64")].join("$");
}

/** With no hash it takes as long and says no, so that the time does not tell who has an account. */
export async function passwordMatches(
  password: string,
  hash: string | null | undefined,
  address = "",
): Promise<boolean> {
  if (!hash) return hashPassword(password, address).then(() => false);
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const found = await derive(password, Buffer.from(salt, "base64"), cost, address);
  return timingSafeEqual(found, Buffer.from(key, "base64"));
}
