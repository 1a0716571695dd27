import { eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import { hashPassword } from "./passwords.ts";
import { accounts } from "./tables.ts";

/** On a site with no administrator, makes one from the settings. */
export async function ensureAdministrator({ db, settings, clock }: Context): Promise<void> {
  if (!settings.admin || (await db.$count(accounts, eq(accounts.administrator, true))) > 0) return;
  const passwordHash = await hashPassword(settings.admin.password);
  await db
    .insert(accounts)
    .values({
      email: settings.admin.email.toLowerCase(),
      name: "Administrator",
      passwordHash,
      administrator: true,
      createdAt: clock(),
    })
    .onConflictDoNothing();
}
