import type { Limits } from "@goldrun/scoring";
import {
  asksTheSame,
  type BoardReference,
  type BoardReferences,
  boardKey,
  guarded,
  referenceFor,
} from "../boards/reference.ts";
import { shownSoFar } from "../boards/shown-gold.ts";
import { type BoardSummary, summarizeBoard } from "../boards/summarize-board.ts";
import { type Job, job } from "../derivations/derivation.ts";
import {
  downloadFindings,
  filesForDownload,
  formerDownloadFindings,
  type HiddenBoard,
} from "../downloads/guard/download-findings.ts";
import { type DownloadSummary, summarizeDownload } from "../downloads/guard/summarize-download.ts";
import type { NamedBlob } from "../files/store-file.ts";
import { pastLeaks, scheduleLeaks } from "../schedule/leaks.ts";
import { NEVER } from "../schedule/moment.ts";
import { replan } from "../schedule/moved-moments.ts";
import { phaseState, plannedTimes, type Schedule } from "../schedule/state.ts";
import { boardFindings } from "./board-findings.ts";
import type { Finding } from "./finding.ts";
import { type BoardUse, fixedBoards, frozenFindings } from "./frozen-findings.ts";
import { blobAt, proseFiles } from "./named-files.ts";
import { type Prose, proseFindings, readProse } from "./read-prose.ts";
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
  /** The files that are out, whether or not the task still offers them. */
  handedOut?: NamedBlob[];
  outputsOf<Output>(jobs: Job<Output>[]): Promise<Output[]>;
}

export interface Review {
  findings: Finding[];
  boards: BoardReferences[];
  fixedBoards: { phase: string; subtask: string }[];
  schedule: Schedule;
  description: string | null;
  agreement: string | null;
  /** The description or agreement, where it annotates a document. Anyone can read it once it is pushed. */
  annotatedProse: NamedBlob[];
}

/** What a document is compared with when there is no site. */
export function newTask(document: TaskDocument): Task {
  const schedule = { planned: {}, done: {}, extensions: [], pausedAt: NEVER };
  const blank = { id: "", revision: "", draft: true, description: null, agreement: null, files: {}, boards: [] };
  return { ...blank, slug: document.slug, document: { ...document, subtasks: {}, phases: {} }, schedule };
}

/** A board as the document wants it. */
interface WantedBoard {
  phase: string;
  subtask: string;
  reference: BoardReference;
  /** The current reference, where the board has runs and so the wanted one is only staged. */
  kept?: BoardReference;
  isAsBefore: boolean;
}

function wantedBoards(task: Task, source: TaskSource, { now, use, fetched }: Reviewer): WantedBoard[] {
  return boardsIn(source.document).map((place) => {
    const reference = referenceFor(source, place.phase, place.subtask);
    const board = task.boards.find(({ key }) => key === boardKey(place));
    const changes = board && board.reference.hash !== reference.hash;
    const kept = changes && use.get(board.key)?.hasTeamRuns ? board.reference : undefined;
    const shownBefore =
      changes && !kept
        ? shownSoFar(task, board, now, { mentions: fetched?.has(`${board.key}/mentions`) ?? false, runs: false })
        : (board?.reference.shownBefore ?? []);
    const isAsBefore = Boolean(
      board?.rules.official && [board.reference, board.staged].some((known) => known && asksTheSame(known, reference)),
    );
    return { ...place, reference: { ...reference, shownBefore }, kept, isAsBefore };
  });
}

const referencesOf = ({ reference, kept }: WantedBoard): BoardReference[] => (kept ? [reference, kept] : [reference]);
const earlierGolds = ({ reference }: WantedBoard): NamedBlob[] => reference.shownBefore?.map(({ gold }) => gold) ?? [];
const distinct = (files: NamedBlob[]): NamedBlob[] => [...new Map(files.map((file) => [file.sha256, file])).values()];

interface Summaries {
  ofBoard(reference: BoardReference): BoardSummary;
  ofFile(file: NamedBlob): DownloadSummary;
  ofProse(file: NamedBlob): Prose;
}

/** Asks for all in one go, since on a site the call starts again after each wait. */
async function summarizeAll(
  task: Task,
  { limits, outputsOf }: Reviewer,
  wanted: { references: BoardReference[]; files: NamedBlob[]; prose: NamedBlob[] },
): Promise<Summaries> {
  const golds = distinct(wanted.references.map(({ files }) => files.gold));
  const texts = distinct(wanted.references.flatMap(({ files }) => files.released.texts ?? []));
  const ofBoard = ({ files }: BoardReference): Job<BoardSummary> => job(task.id, summarizeBoard, { files, limits });
  const ofFile = (file: NamedBlob): Job<DownloadSummary> =>
    job(task.id, summarizeDownload, { file, golds, texts, limits });
  const ofProse = (file: NamedBlob): Job<Prose> => job(task.id, readProse, file);
  const jobs: Job[] = [...wanted.references.map(ofBoard), ...wanted.files.map(ofFile), ...wanted.prose.map(ofProse)];
  const outputs = new Map((await outputsOf(jobs)).map((output, index) => [jobs[index]?.hash, output]));
  const outputOf = <Output>({ hash }: Job<Output>): Output => outputs.get(hash) as Output;
  return {
    ofBoard: (reference) => outputOf(ofBoard(reference)),
    ofFile: (file) => outputOf(ofFile(file)),
    ofProse: (file) => outputOf(ofProse(file)),
  };
}

type SummarizedBoard = WantedBoard & HiddenBoard & { goldDocuments: Set<string> };

function withSummaries(board: WantedBoard, { ofBoard, ofFile }: Summaries): SummarizedBoard {
  const [references, earlier] = [referencesOf(board), earlierGolds(board)];
  return {
    ...board,
    goldHashes: [...references.map(({ files }) => files.gold), ...earlier].map(({ sha256 }) => sha256),
    goldDocuments: new Set([
      ...references.flatMap((reference) => ofBoard(reference).goldDocuments),
      ...earlier.flatMap((gold) => ofFile(gold).named),
    ]),
    scoredDocuments: new Set(references.flatMap((reference) => ofBoard(reference).scoredDocuments)),
  };
}

function sharesGold(board: SummarizedBoard, other: SummarizedBoard): boolean {
  return (
    other.goldHashes.some((hash) => board.goldHashes.includes(hash)) ||
    [...other.goldDocuments].some((name) => board.goldDocuments.has(name))
  );
}

/** What the task would become with this source, and all that is wrong with it. It changes nothing. */
export async function reviewTask(task: Task, source: TaskSource, reviewer: Reviewer): Promise<Review> {
  const { now, use, handedOut = [] } = reviewer;
  const { document } = source;
  const wanted = wantedBoards(task, source, reviewer);
  const downloads = filesForDownload(document).map((named) => ({ ...named, file: blobAt(source, named.path) }));
  const prose = proseFiles(document).map((named) => ({ ...named, file: blobAt(source, named.path) }));
  const former = handedOut.filter(({ sha256 }) => !downloads.some(({ file }) => file.sha256 === sha256));
  const summaries = await summarizeAll(task, reviewer, {
    references: wanted.flatMap(referencesOf),
    files: [...wanted.flatMap(earlierGolds), ...downloads.map(({ file }) => file), ...former],
    prose: prose.map(({ file }) => file),
  });
  const { ofBoard, ofFile, ofProse } = summaries;

  const summarized = wanted.map((board) => withSummaries(board, summaries));
  const boards = summarized.map((board) => {
    const { phase, subtask, kept } = board;
    const reference = { ...board.reference, mentions: ofBoard(board.reference).mentions };
    const sharesGoldWith = summarized.filter((other) => other !== board && sharesGold(board, other)).map(boardKey);
    return { phase, subtask, reference: kept ?? reference, staged: kept ? reference : null, sharesGoldWith };
  });

  const { schedule, findings: moved } = replan(task, plannedTimes(document), now);
  const guardedBoards = boards.map((board) => guarded(source, board));
  const hidden = summarized.filter(
    ({ phase }) => document.phases[phase]?.official && !phaseState(schedule, phase, now).goldReleased,
  );
  const findings = [
    ...prose.flatMap((named) => proseFindings(named, ofProse(named.file))),
    ...wanted.flatMap((board) => boardFindings(document, board, ofBoard(board.reference))),
    ...downloads.flatMap((download) => downloadFindings({ ...download, ...ofFile(download.file) }, hidden)),
    ...former.flatMap((file) => formerDownloadFindings({ file, ...ofFile(file) }, hidden)),
    ...frozenFindings(task, document, schedule, use, now),
    ...moved,
    ...scheduleLeaks(schedule, guardedBoards, now),
    ...pastLeaks(task.boards, schedule, guardedBoards, now),
  ];
  const textAt = (path?: string): string | null => (path && ofProse(blobAt(source, path)).text) ?? null;
  return {
    findings: [...new Map(findings.map((found) => [JSON.stringify(found), found])).values()],
    boards,
    fixedBoards: fixedBoards(task, use, now),
    schedule,
    description: textAt(document.description),
    agreement: textAt(document.agreement),
    annotatedProse: prose.flatMap(({ file }) => (ofFile(file).documents.length > 0 ? file : [])),
  };
}
