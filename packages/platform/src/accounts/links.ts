import { and, eq, gt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { segment } from "../calls/fields.ts";
import { Refusal } from "../calls/refusal.ts";
import type { Work } from "../calls/work.ts";
import type { Context } from "../context.ts";
import { HOUR_MS } from "../durations.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import { type Link, links } from "./tables.ts";

export const ofLink = z.object({ secret: segment.describe("The last part of the link's path.") });

export const linkField = z.string().describe("Shown only this once. Just a path, on a site with no public address.");

/** From the configured address, never from a request's `Host`, which its sender chooses. */
export function linkTo({ settings }: Context, path: string): string {
  return `${settings.publicUrl ?? ""}${path}`;
}

export const nextPath = z
  .string()
  .max(500)
  .regex(/^\/(?!\/)[!-[\]-~]*$/, "Give a path on this site.")
  .optional()
  .describe("The page of this site that the mailed link leads on to.");

export function withNext(link: string, next: string | undefined): string {
  return next ? `${link}?${new URLSearchParams({ next })}` : link;
}

export function linkIsGone(advice: string): Refusal {
  return new Refusal(410, "link-gone", `This link has been used, has expired or is incomplete. ${advice}`);
}

const ADVICE: Record<Link["purpose"], string> = {
  confirm: "Sign in if you have confirmed already, or else sign up again.",
  reset: "Ask for a new password link.",
  "set-up": "If the site has no administrator yet, start it again for a new one.",
};

/** Its page is at `/<purpose>/<secret>`. */
export async function issueLink(
  work: Work,
  purpose: Link["purpose"],
  hours: number,
  about: Partial<Pick<Link, "accountId" | "signUp">> = {},
): Promise<{ link: string; expiresAt: Date }> {
  const secret = newSecret();
  const expiresAt = new Date(+work.now + hours * HOUR_MS);
  await work.tx.insert(links).values({ ...about, purpose, secretHash: hashSecret(secret), expiresAt });
  return { link: linkTo(work.context, `/${purpose}/${secret}`), expiresAt };
}

function live({ now }: Work, purpose: Link["purpose"], secret: string): SQL | undefined {
  return and(eq(links.secretHash, hashSecret(secret)), eq(links.purpose, purpose), gt(links.expiresAt, now));
}

export async function findLink(work: Work, purpose: Link["purpose"], secret: string): Promise<Link> {
  const [link] = await work.tx
    .select()
    .from(links)
    .where(live(work, purpose, secret));
  if (!link) throw linkIsGone(ADVICE[purpose]);
  return link;
}

/** Of simultaneous uses one deletes the row, and the others find it gone. */
export async function spendLink(work: Work, purpose: Link["purpose"], secret: string): Promise<void> {
  const { rowCount } = await work.tx.delete(links).where(live(work, purpose, secret));
  if (!rowCount) throw linkIsGone(ADVICE[purpose]);
}
