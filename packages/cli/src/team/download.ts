import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Table } from "@goldrun/analysis/tables";
import { distinctPaths } from "@goldrun/platform/portable-names";
import { findBoards } from "../client/boards.ts";
import { payloadAt } from "../client/payload.ts";
import { connect, route, type SiteClient } from "../client/site-client.ts";
import type { RunView, View } from "../client/views.ts";
import { withProgress } from "../progress-bar.ts";
import { safeName, unzipInto } from "../safe-paths.ts";
import { show } from "../show.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";
import { spellTime } from "./run-text.ts";

interface DownloadFlags {
  out?: string;
  phase?: string;
  unzip?: boolean;
  force?: boolean;
  run?: string;
  json?: boolean;
}

/** `path` is on the site, and `file` on this machine. */
interface Wanted {
  path: string;
  file: string;
  withheld?: string | null;
  from?: string | null;
}

const STATES = {
  written: "written",
  unchanged: "already here",
  differs: "kept: yours differs from the site's, which --force fetches",
  withheld: "not released yet",
  "agreement-required": "accept the data agreement on the task's page first",
};

type Fetched = Wanted & { state: keyof typeof STATES };

async function wantedOfTask(site: SiteClient, target: string, flags: DownloadFlags): Promise<Wanted[]> {
  const { task, boards } = await findBoards(site, target, flags.phase);
  const { downloads } = await site.get<View<"listDownloads">>(route("/tasks", task.slug, "downloads"));
  const [, onlySubtask] = target.split("/");
  const distinct = distinctPaths();
  return downloads
    .filter(({ subtask, phase }) =>
      phase
        ? boards.some((board) => board.subtask === subtask && board.phase === phase)
        : !subtask || !onlySubtask || subtask === onlySubtask,
    )
    .map(({ kind, subtask, phase, name, path, withheld, from }) => {
      const folders = [subtask, phase].filter((part) => part !== null).map(safeName);
      const folder = join(flags.out ?? safeName(task.slug), ...folders);
      const wanted = safeName(kind === "gold" && !name.includes("gold") ? `gold-${name}` : name);
      const { name: stem, ext } = parse(wanted);
      return { path, file: distinct(join(folder, stem), ext), withheld, from };
    });
}

async function wantedOfRun(site: SiteClient, id: string, { out = "." }: DownloadFlags): Promise<Wanted[]> {
  const { fileName } = await site.get<RunView>(route("/runs", id));
  return [{ path: route("/runs", id, "file"), file: join(out, safeName(fileName)) }];
}

const partFor = (path: string): string => join(dirname(path), `.${randomUUID()}.part`);

/** A file gets its name only when it is whole. */
async function fetchFile(site: SiteClient, { path, file }: Wanted, flags: DownloadFlags): Promise<Fetched["state"]> {
  const part = partFor(file);
  const hashOf = async (local: string): Promise<string> => (await payloadAt(local)).sha256;
  try {
    mkdirSync(dirname(file), { recursive: true });
    await site.download(path, (content) => pipeline(content, createWriteStream(part)));
    if (existsSync(file) && (await hashOf(file)) === (await hashOf(part))) return "unchanged";
    if (existsSync(file) && !flags.force) return "differs";
    renameSync(part, file);
    return "written";
  } catch (error) {
    throw error instanceof WrongCall ? error : new WrongCall(`Cannot write ${file}: ${(error as Error).message}`);
  } finally {
    if (existsSync(part)) rmSync(part);
  }
}

/** Never among the files of an older zip unless told to, since they would pass for a part of this one. */
function unzip(file: string, state: Fetched["state"]): void {
  const folder = file.replace(/\.zip$/i, "");
  if (folder === file || state === "differs") return;
  if (existsSync(folder)) {
    if (state === "written") console.error(`${folder} is already there. Move it away to unpack the new zip.`);
    return;
  }
  // Half a folder would pass for the whole at the next download.
  const part = partFor(folder);
  try {
    mkdirSync(part);
    unzipInto(part, { name: basename(file), bytes: readFileSync(file) }, { unwrap: true });
    renameSync(part, folder);
  } finally {
    rmSync(part, { recursive: true, force: true });
  }
}

export async function download(target: string | undefined, flags: DownloadFlags): Promise<void> {
  const site = connect();
  if (!target && !flags.run) throw new WrongCall("Name a task, as in `goldrun download TASK`, or give --run.");
  const wanted = flags.run
    ? await wantedOfRun(site, flags.run, flags)
    : await wantedOfTask(site, target as string, flags);
  const files: Fetched[] = [];
  await withProgress(async (bar) => {
    for (const one of wanted) {
      bar.show(files.length / wanted.length, basename(one.file));
      const held = one.withheld === "agreement-required" ? one.withheld : "withheld";
      const state = one.withheld ? held : await fetchFile(site, one, flags);
      if (flags.unzip && !one.withheld) unzip(one.file, state);
      files.push({ ...one, state });
    }
  });
  if (files.some(({ state }) => state === "differs" || state === "agreement-required")) process.exitCode = EXIT.refused;
  const table: Table = {
    caption: "",
    columns: [{ header: "file" }, { header: "state" }],
    rows: files.map(({ file, state, from }) => ({
      cells: [file, STATES[state] + (state === "withheld" && from ? `: due at ${spellTime(from)}` : "")],
    })),
    empty: "This task hands nothing out.",
  };
  show(flags, { files }, [table]);
}
