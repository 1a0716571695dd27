import { Client } from "../../test/site/client.ts";
import type { Served } from "../../test/site/command.ts";
import { PageClient } from "../../test/site/page-client.ts";
import type { Tour } from "./tour.ts";

const password = "nine patient otters";

export async function signUp(tour: Tour, { visitor, url }: Served, name: string): Promise<Client> {
  const email = `${name}@example.org`;
  await tour.rest(visitor, "createAccount", { email, name, password });
  return new Client(url, (await tour.rest(visitor, "createToken", { email, password })).token);
}

export async function browserOf(tour: Tour, { visitor, url }: Served, person: Client): Promise<PageClient> {
  const { email } = await tour.rest(person, "getAccount");
  const browser = new PageClient(url);
  browser.cookies.set("goldrun-sign-in", (await tour.rest(visitor, "signIn", { email, password })).secret);
  return browser;
}

/** What organizers and members do to a team, and a person to an account. `team` is left as it was. */
export async function lookAfterPeople(tour: Tour, site: Served, organizer: Client, team: Client): Promise<void> {
  const reason = "A reason";
  await tour.rest(team, "editOwnTeam", { affiliation: "Another invented lab" });
  await tour.rest(organizer, "editTeam", { country: "PT" });
  await tour.rest(organizer, "disqualifyTeam", { reason });
  await tour.rest(organizer, "readmitTeam");
  await tour.rest(organizer, "extendDeadline", { closes: "2099-01-01 AoE" });
  await tour.rest(organizer, "extendDeadline", { closes: "now" });
  const announcement = await tour.rest(organizer, "postAnnouncement", { title: "News", text: "Some *news*." });
  await tour.rest(organizer, "removeAnnouncement", { announcement: announcement.id });

  const guest = await signUp(tour, site, `${tour.place.task}-guest`);
  const secretOf = ({ link }: { link: string }): string | undefined => link.split("/").at(-1);
  await tour.rest(guest, "acceptInvitation", { secret: secretOf(await tour.rest(team, "invite")) });
  await tour.rest(guest, "leaveTask");
  await tour.rest(team, "revokeInvitation", { id: (await tour.rest(team, "invite")).id });
  await tour.rest(guest, "renameAccount", { name: "A guest" });
  await tour.rest(guest, "changePassword", { password, newPassword: `${password} more` });
  const { id: account } = await tour.rest(guest, "getAccount");
  await tour.rest(organizer, "setRights", { account, mayCreateTasks: true });
  const link = await tour.rest(organizer, "issuePasswordLink", { account });
  await tour.rest(site.visitor, "resetPassword", { secret: secretOf(link), password });
  await tour.rest(organizer, "endAccess", { account });
}
