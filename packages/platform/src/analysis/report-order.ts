import type { CampaignBoard, CampaignTeam } from "@goldrun/analysis";
import { and, asc, eq } from "drizzle-orm";
import type { Work } from "../calls/work.ts";
import { questionsOf } from "../tasks/questions.ts";
import type { Task } from "../tasks/task.ts";
import { teams } from "../teams/tables.ts";
import { analysedFiles } from "./analysed-files.ts";
import { entrantsOf, inOrderReceived } from "./entrants.ts";
import { reportedAs } from "./reported-as.ts";
import type { ReportOrder } from "./write-report.ts";

async function admittedTeams({ tx }: Work, task: Task): Promise<CampaignTeam[]> {
  const { name, affiliation, country, sector, paper, answers } = teams;
  const rows = await tx
    .select({ name, affiliation, country, sector, paper, answers })
    .from(teams)
    .where(and(eq(teams.taskId, task.id), eq(teams.status, "admitted")))
    .orderBy(asc(teams.createdAt), asc(teams.name));
  return rows.map((team) => ({ ...team, sector: team.sector ?? undefined, paper: team.paper ?? undefined }));
}

/** All that the report is made from, as the task stands now. */
export async function reportOrder(work: Work, task: Task): Promise<ReportOrder> {
  const { document } = task;
  const files: Omit<ReportOrder, "campaign"> = { boards: {}, runs: {} };
  const boards: CampaignBoard[] = [];
  for (const board of task.boards) {
    const entrants = inOrderReceived(await entrantsOf(work, board));
    const named = reportedAs(document, board);
    // As on the leaderboard, the last run that the organizer scored names the metric.
    const recorded = board.reference.scorer === "external" ? entrants.at(-1)?.result : undefined;
    if (!recorded && entrants.length > 0) {
      files.boards[named.name] = analysedFiles(work.context, board);
      for (const { id, file } of entrants) files.runs[id] = file;
    }
    boards.push({
      ...named,
      subtask: board.subtask,
      counts: board.rules.counts,
      external: recorded && { primary: recorded.primary, lowerIsBetter: recorded.lowerIsBetter },
      runs: entrants.map(({ id, name, team, starred, chosen, leftOut, answers, result }) => {
        return { id, name, team, starred, chosen, leftOut, answers, result: recorded && result };
      }),
    });
  }
  const choices = questionsOf([...document.questions, ...document.runQuestions]).flatMap((one) => one.choices ?? []);
  return { campaign: { title: document.title, teams: await admittedTeams(work, task), boards, choices }, ...files };
}
