import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { plainText } from "@goldrun/analysis/tables";
import { isError, type Limits } from "@goldrun/scoring/library";
import { type BoardName, boardRoute, findBoard } from "../client/boards.ts";
import { type Payload, payloadAt } from "../client/payload.ts";
import { connect, route, type SiteClient } from "../client/site-client.ts";
import type { RunView, TaskView, View } from "../client/views.ts";
import { show } from "../show.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";
import { printProblems, printRun } from "./run-text.ts";

interface SubmitFlags {
  name?: string;
  phase?: string;
  replace?: string;
  check?: boolean;
  answer?: string[];
  team?: string;
  wait: number;
  limit?: Partial<Limits>;
  json?: boolean;
}

/** Short enough for any proxy's patience. */
const POLL_SECONDS = 25;

const EXITS: Record<RunView["status"], number> = {
  accepted: 0,
  rejected: EXIT.refused,
  withdrawn: EXIT.refused,
  queued: EXIT.unfinished,
  failed: EXIT.unfinished,
};

/** Named from the start, so that a second try cannot land in a phase that has opened meanwhile. */
function openPhase(task: TaskView, subtask: string): string | undefined {
  const open = task.phases.filter(
    ({ stage, boards }) => stage === "open" && boards.some((board) => board.subtask === subtask),
  );
  const names = open.map(({ name }) => name);
  if (names.length > 1) throw new WrongCall(plainText(`Several phases are open. Give --phase: ${names.join(", ")}.`));
  return names[0];
}

function localPath(path: string, payload: Payload): (file: string) => string {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  return (file) => (file === payload.name ? path : isFolder ? join(path, file) : file);
}

async function awaitVerdict(site: SiteClient, stored: RunView, seconds: number): Promise<RunView> {
  const until = Date.now() + seconds * 1000;
  let run = stored;
  try {
    while (run.status === "queued" && Date.now() < until) {
      const wait = Math.min(POLL_SECONDS, Math.max(until - Date.now(), 0) / 1000);
      run = await site.get(route("/runs", run.id, { wait }));
    }
  } catch (error) {
    // The run is safe on the site, which is what its sender most needs to hear.
    if (!(error instanceof WrongCall)) throw error;
    console.error(error.message);
  }
  return run;
}

async function check(site: SiteClient, board: BoardName, path: string, flags: SubmitFlags): Promise<void> {
  const payload = await payloadAt(path, flags.limit);
  const answer = await site.upload<View<"checkFile">>(boardRoute(board, "checks"), payload);
  const rejected = answer.problems.some(isError);
  if (rejected) process.exitCode = EXIT.refused;
  if (!flags.json) printProblems(answer.problems, localPath(path, payload));
  const verdict = answer.checked
    ? `The run would be ${rejected ? "rejected" : "accepted"}.`
    : "The organizers score this sub-task with their own script, so goldrun cannot check the file.";
  show(flags, answer, [`${verdict} Nothing was submitted.`]);
}

export async function submit(target: string, path: string, flags: SubmitFlags): Promise<void> {
  const site = connect();
  const { task, board } = await findBoard(site, target, flags.phase);
  // An organizer's view of the phases is not that of the team, which may have an extension.
  if (!flags.team) board.phase ??= openPhase(task, board.subtask);
  if (flags.check) return check(site, board, path, flags);

  const { name, replace, team, answer = [] } = flags;
  const answers = Object.fromEntries(answer.map((text, index) => [`answers.${index}`, text]));
  const payload = await payloadAt(path, flags.limit);
  const stored = await site.upload<View<"submitRun">>(
    boardRoute(board, "runs", { name, replace, team, ...answers }),
    payload,
  );
  if (stored.status === "queued" && process.stderr.isTTY) console.error("Received. Waiting for the verdict.");
  const run = { ...stored, ...(await awaitVerdict(site, stored, flags.wait)) };
  process.exitCode = EXITS[run.status];
  if (flags.json) return show(flags, run, []);

  printProblems(run.problems, localPath(path, payload));
  if (run.repeated) console.log("The site already had these bytes, so no further slot was taken.");
  printRun(run);
  if (process.exitCode === EXIT.unfinished) console.log(plainText(`See it later with: goldrun runs --id ${run.id}`));
  const unanswered = task.runQuestions.filter(({ ask }) => !Object.hasOwn(run.answers, ask));
  for (const { ask, choices } of unanswered)
    console.error(plainText(`Not answered (see --answer): ${ask}${choices ? ` (${choices.join(", ")})` : ""}`));
}
