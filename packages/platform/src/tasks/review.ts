import type { Annotated, Limits } from "@goldrun/scoring";
import { type BoardReference, type BoardReferences, boardKey, guarded, referenceFor } from "../boards/reference.ts";
import { shownSoFar } from "../boards/shown-gold.ts";
import { type BoardSummary, summarizeBoard } from "../boards/summarize-board.ts";
import { type Job, job } from "../derivations/derivation.ts";
import { pastLeaks, scheduleLeaks } from "../schedule/leaks.ts";
import { NEVER } from "../schedule/moment.ts";
import { replan } from "../schedule/moved-moments.ts";
import { plannedTimes, type Schedule } from "../schedule/state.ts";
import { boardFindings } from "./board-findings.ts";
import { downloadFindings, filesForDownload } from "./download-findings.ts";
import { error, type Finding } from "./finding.ts";
import { type BoardUse, frozenFindings } from "./frozen-findings.ts";
import { blobAt } from "./named-files.ts";
import { readProse, summarizeDownload } from "./summarize-files.ts";
import { boardsIn, type Task } from "./task.ts";
import type { TaskDocument, TaskSource } from "./task-file.ts";

/** Where a review gets what it knows of files: from workers on a site, and from the command itself in `task check`. */
export interface Reviewer {
  now: number;
  limits: Limits;
  /** By board key. A board with no runs has no entry. */
  use: Map<string, BoardUse>;
  /** What any team has downloaded, as `handOut` names it. */
  fetched?: Set<string>;
  outputsOf<Output>(jobs: Job<Output>[]): Promise<Output[]>;
}

export interface Review {
  findings: Finding[];
  boards: BoardReferences[];
  schedule: Schedule;
  description: string | null;
  agreement: string | null;
}

/** What a document is compared with when there is no site. */
export function newTask(document: TaskDocument): Task {
  const schedule = { planned: {}, done: {}, extensions: [], pausedAt: NEVER };
  const blank = { id: "", revision: "", draft: true, description: null, agreement: null, files: {}, boards: [] };
  return { ...blank, slug: document.slug, document: { ...document, subtasks: {}, phases: {} }, schedule };
}

/** What the task would become with this source, and all that is wrong with it. It changes nothing. */
export async function reviewTask(task: Task, source: TaskSource, reviewer: Reviewer): Promise<Review> {
  const { now, limits, use, fetched } = reviewer;
  const { document } = source;
  const wanted = boardsIn(document).map((place) => {
    const reference = referenceFor(source, place.phase, place.subtask);
    const board = task.boards.find(({ key }) => key === boardKey(place));
    const changes = board && board.reference.hash !== reference.hash;
    const kept = changes && use.get(board.key)?.hasTeamRuns ? board.reference : undefined;
    const shownBefore =
      changes && !kept
        ? shownSoFar(task, board, now, { mentions: fetched?.has(`${board.key}/mentions`) ?? false, runs: false })
        : (board?.reference.shownBefore ?? []);
    return { ...place, reference: { ...reference, shownBefore }, kept };
  });

  const references = wanted.flatMap(({ reference, kept }) => (kept ? [reference, kept] : [reference]));
  const shown = wanted.flatMap(({ reference }) => reference.shownBefore.map(({ gold }) => gold));
  const downloads = filesForDownload(document);
  const prose = (["description", "agreement"] as const).flatMap((key) =>
    document[key] ? { key, path: document[key] } : [],
  );
  const jobs: Job[] = [
    ...references.map(({ files }) => job(task.id, summarizeBoard, { files, limits })),
    ...shown.map((gold) => job(task.id, summarizeDownload, gold)),
    ...downloads.map(({ path }) => job(task.id, summarizeDownload, blobAt(source, path))),
    ...prose.map(({ path }) => job(task.id, readProse, blobAt(source, path))),
  ];
  const outputs = await reviewer.outputsOf(jobs);
  const summaries = new Map(references.map((reference) => [reference, outputs.shift() as BoardSummary]));
  const shownDocuments = new Map(shown.map((gold) => [gold, (outputs.shift() as Annotated).documents]));
  const annotated = downloads.map((file) => ({ ...file, ...(outputs.shift() as Annotated) }));
  const texts = prose.map((file) => ({ ...file, ...(outputs.shift() as { text?: string; fault?: string }) }));

  const summaryOf = (reference: BoardReference): BoardSummary => summaries.get(reference) as BoardSummary;
  const summarized = wanted.map((board) => {
    const both = board.kept ? [board.reference, board.kept] : [board.reference];
    const earlier = board.reference.shownBefore.map(({ gold }) => gold);
    return {
      ...board,
      goldHashes: [...both.map(({ files }) => files.gold), ...earlier].map(({ sha256 }) => sha256),
      goldDocuments: new Set([
        ...both.flatMap((reference) => summaryOf(reference).goldDocuments),
        ...earlier.flatMap((gold) => shownDocuments.get(gold) ?? []),
      ]),
      scoredDocuments: new Set(both.flatMap((reference) => summaryOf(reference).scoredDocuments)),
    };
  });
  const boards = summarized.map((board) => {
    const reference = { ...board.reference, mentions: summaryOf(board.reference).mentions };
    const sharing = summarized.filter(
      (other) =>
        other !== board &&
        (other.goldHashes.some((hash) => board.goldHashes.includes(hash)) ||
          [...other.goldDocuments].some((name) => board.goldDocuments.has(name))),
    );
    const { phase, subtask, kept } = board;
    return {
      phase,
      subtask,
      reference: kept ?? reference,
      staged: kept ? reference : null,
      sharesGoldWith: sharing.map(boardKey),
    };
  });

  const { schedule, findings: moved } = replan(task, plannedTimes(document), now);
  const guardedBoards = boards.map((board) => guarded(source, board));
  const findings = [
    ...texts.flatMap(({ key, path, fault }) => (fault ? error("unusable-file", [key], `${path} ${fault}`) : [])),
    ...wanted.flatMap((board) => boardFindings(document, board, summaryOf(board.reference))),
    ...downloadFindings(source, schedule, annotated, summarized, now),
    ...frozenFindings(task, document, schedule, use, now),
    ...moved,
    ...scheduleLeaks(schedule, guardedBoards, now),
    ...pastLeaks(task.boards, schedule, guardedBoards, now),
  ];
  const textOf = (key: string): string | null => texts.find((file) => file.key === key)?.text ?? null;
  return {
    findings: [...new Map(findings.map((found) => [JSON.stringify(found), found])).values()],
    boards,
    schedule,
    description: textOf("description"),
    agreement: textOf("agreement"),
  };
}
