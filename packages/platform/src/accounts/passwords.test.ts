import { stat } from "node:fs/promises";
import { expect, test } from "vitest";
import { networkOf } from "../calls/rate-limit.ts";
import { inTurn } from "./hashing-queue.ts";
import { hashPassword, newPassword, passwordMatches } from "./passwords.ts";

test("a password needs 8 characters, of any kind, and may have 1,000", () => {
  const allowed = (password: string) => newPassword.safeParse(password).success;
  expect(["aaaaaaaa", "        ", "🦆".repeat(8), "x".repeat(1000)].filter(allowed)).toHaveLength(4);
  expect(["aaaaaaa", "🦆".repeat(4), "x".repeat(1001)].filter(allowed)).toEqual([]);
});

test("a password is salted, and is neither cut, trimmed nor folded; only its Unicode form may differ", async () => {
  const password = `${"long ".repeat(20)}año`;
  const [hash, again] = await Promise.all([hashPassword(password), hashPassword(password)]);
  expect(hash).toMatch(/^scrypt\$16384\$8\$5\$/);
  expect(again).not.toBe(hash);
  const tries = [password.normalize("NFD"), password.slice(0, -1), `${password} `, password.toUpperCase()];
  expect(await Promise.all(tries.map((tried) => passwordMatches(tried, hash)))).toEqual([true, false, false, false]);
});

test("hashing leaves threads free for the disk", async () => {
  const hashes = Array.from({ length: 5 }, () => hashPassword("seven quiet herons").then(() => "a hash"));
  await new Promise(setImmediate);
  expect(await Promise.race([...hashes, stat(".").then(() => "the disk")])).toBe("the disk");
  await Promise.all(hashes);
});

test("a crowd from one address holds nobody else up, and is turned away past 300", async () => {
  const done: string[] = [];
  const hashFor = (address: string) => inTurn(address, async () => done.push(address));
  const crowd = Array.from({ length: 300 }, () => hashFor("192.0.2.1"));
  const [refused, other] = [hashFor("192.0.2.1"), hashFor("192.0.2.2")];
  await expect(refused).rejects.toMatchObject({ status: 503 });
  await Promise.all([...crowd, other]);
  expect(done.indexOf("192.0.2.2")).toBe(2);
});

test("limits take an IPv6 /64 as one caller, and a mapped IPv4 address as itself", () => {
  expect(networkOf("2001:db8:0:1::1")).toBe(networkOf("2001:db8:0:1:ffff::2"));
  expect(networkOf("2001:db8:0:1::1")).not.toBe(networkOf("2001:db8:0:2::1"));
  expect(networkOf("::ffff:192.0.2.1")).toBe("192.0.2.1");
});
