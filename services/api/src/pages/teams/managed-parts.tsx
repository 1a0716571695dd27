import { countryName } from "@goldrun/platform";
import type { ComponentProps, VNode } from "preact";
import { to } from "../addresses.ts";
import { ActionButton, Confirm, Facts, TextArea, Time, Unseen } from "../components/index.ts";
import { ManageLayout } from "../manage/manage-layout.tsx";
import type { TaskView } from "../views.ts";
import { SECTORS, type TeamView } from "./team-parts.tsx";

export const teamsOf = (task: string, rest = ""): string => to.manage(task, `/teams${rest}`);

export const TeamsLayout = (props: Omit<ComponentProps<typeof ManageLayout>, "part">): VNode => (
  <ManageLayout {...props} part="teams" />
);

export function TeamFacts({ team }: { team: TeamView }): VNode {
  const members = team.members.map(({ name, email }) => `${name} (${email})`).join(", ");
  return (
    <Facts
      facts={[
        ["Affiliation", `${team.affiliation}, ${countryName(team.country)}`],
        ["Academic or industry", team.sector && SECTORS[team.sector]],
        ["Members", members || "None"],
        ["Registered", <Time at={team.createdAt} />],
        ...Object.entries(team.answers),
      ]}
    />
  );
}

/** What an organizer can do to a team as it stands. Each form leads back to the page `at`. */
export function TeamActions({ task, team, at }: { task: TaskView; team: TeamView; at: "list" | "team" }): VNode {
  const { id, name, status, hasRuns } = team;
  const action = (verb: string): string => teamsOf(task.slug, `/${id}/${verb}${at === "list" ? "?from=list" : ""}`);
  const reason = <TextArea name="reason" label="Reason" hint="The team is told." rows={2} />;
  const runs =
    hasRuns && "Its runs are kept, but leave the leaderboards; one that is published will say that it was corrected. ";
  return (
    <div class="row">
      {status === "waiting" && (
        <ActionButton action={action("approve")} look="primary">
          Approve<Unseen>{name}</Unseen>
        </ActionButton>
      )}
      {(status === "waiting" || status === "admitted") && (
        <Confirm
          action={action("remove")}
          label={status === "waiting" ? "Turn down" : "Remove"}
          confirm="Remove the team"
        >
          <p>{runs}It will be unable to download or upload. You can readmit it later.</p>
          {reason}
        </Confirm>
      )}
      {status === "admitted" && (
        <Confirm action={action("disqualify")} label="Disqualify" confirm="Disqualify the team">
          <p>
            {runs}It will be unable to download or upload, and its members cannot join another team. You can readmit it
            later.
          </p>
          {reason}
        </Confirm>
      )}
      {(status === "removed" || status === "disqualified") && (
        <Confirm action={action("readmit")} label="Readmit" confirm="Readmit the team" look="primary">
          <p>It can download and upload again{hasRuns && ", and its runs return to the leaderboards"}.</p>
        </Confirm>
      )}
    </div>
  );
}
