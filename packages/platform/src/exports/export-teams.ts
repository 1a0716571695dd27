import { toCsv } from "@goldrun/analysis/tables";
import { asc, eq } from "drizzle-orm";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { progressOfTeams } from "../overview/team-progress.ts";
import { teams } from "../teams/tables.ts";
import { peopleIn } from "../teams/team-view.ts";
import { answerCells, questionsAnswered } from "./answer-columns.ts";

const HEADERS = ["Team", "Id", "Status", "Reason", "Affiliation", "Country", "Sector", "Paper", "Registered"];
const MORE_HEADERS = [
  "Members",
  "E-mail addresses",
  "Agreement accepted",
  "Downloaded",
  "Accepted runs",
  "Rejected runs",
];

export const exportTeams = useCase({
  name: "exportTeams",
  summary: "Download the teams, their members and their answers, as CSV",
  route: "GET /tasks/:task/exports/teams.csv",
  input: inTask,
  output: download,
  access: access.organizerAside,
  async run(call, _input, { task }) {
    const all = await call.tx
      .select()
      .from(teams)
      .where(eq(teams.taskId, task.id))
      .orderBy(asc(teams.createdAt), asc(teams.name));
    const progress = new Map((await progressOfTeams(call, task)).map((team) => [team.id, team]));
    const people = await peopleIn(call, task);
    const membersOf = new Map<string | null, typeof people>(all.map((team) => [team.id, []]));
    for (const person of people) membersOf.get(person.teamId)?.push(person);

    const asked = questionsAnswered(task.document.questions, all);
    const rows = all.map((team) => {
      const { downloads = [], boards = [] } = progress.get(team.id) ?? {};
      const members = membersOf.get(team.id) ?? [];
      const total = (status: "accepted" | "rejected"): number =>
        boards.reduce((sum, { runs }) => sum + runs[status], 0);
      const { name, id, status, reason, affiliation, country, sector, paper } = team;
      return {
        cells: [
          ...[name, id, status, reason, affiliation, country, sector, paper, team.createdAt.toISOString()],
          members.map((member) => member.name).join("; "),
          members.map((member) => member.email).join("; "),
          team.agreed && (team.agreed === task.agreement?.version ? "current version" : "earlier version"),
          downloads.map(({ what }) => what).join("; "),
          total("accepted"),
          total("rejected"),
          ...answerCells(asked, team),
        ],
      };
    });
    const columns = [...HEADERS, ...MORE_HEADERS, ...asked].map((header) => ({ header }));
    return Download.ofCsv(`${task.slug}-teams.csv`, toCsv({ caption: "Teams", columns, rows }));
  },
});
