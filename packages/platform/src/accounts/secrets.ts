import { createHash, randomBytes } from "node:crypto";

/** 256 random bits. The prefix lets people and secret scanners tell what a leaked one is. */
export function newSecret(): string {
  return `goldrun_${randomBytes(32).toString("base64url")}`;
}

/** A fast hash is enough for a secret that nobody can guess. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
