import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { promisify } from "node:util";
import type { SourceFile } from "@goldrun/scoring";
import { safeName, unzipInto } from "../safe-paths.ts";
import { writeFile } from "../write-files.ts";
import { WrongCall } from "../wrong-call.ts";
import { readScriptScores, type ScriptScores } from "./script-scores.ts";

export interface Script {
  /** A file, or a program on the PATH. */
  with: string;
  /** With `{gold}`, `{run}`, `{input}` and `{output}` in them. With none, CodaLab's two. */
  args: string[];
  timeout: number;
  runName?: string;
}

/** No run is at fault, so no other run would fare better. */
export class CannotStart extends WrongCall {}

const INTERPRETERS: Record<string, string> = {
  ".py": "python3",
  ".js": process.execPath,
  ".mjs": process.execPath,
  ".cjs": process.execPath,
  ".sh": "bash",
  ".pl": "perl",
  ".r": "Rscript",
};

const RUN_ENDINGS = [".zip", ".tsv", ".csv", ".txt", ".json", ".jsonl", ".xml", ".ann", ".conll", ".gz"];

function commandOf(script: string): [string, ...string[]] {
  const stats = statSync(script, { throwIfNoEntry: false });
  if (!stats?.isFile()) return [script];
  const interpreter = INTERPRETERS[extname(script).toLowerCase()];
  const runsItself = (stats.mode & 0o111) !== 0 && readFileSync(script).toString("latin1", 0, 2) === "#!";
  return interpreter && !runsItself ? [interpreter, resolve(script)] : [resolve(script)];
}

/** A zip is unpacked, as CodaLab does. Gives the path of the file, or of the folder. */
function place(folder: string, file: SourceFile): string {
  mkdirSync(folder, { recursive: true });
  if (/\.zip$/i.test(file.name)) {
    unzipInto(folder, file);
    return folder;
  }
  const path = join(folder, safeName(file.name));
  writeFile(path, file.bytes);
  return path;
}

async function execute(script: Script, paths: Record<string, string>): Promise<Buffer> {
  const [program, ...first] = commandOf(script.with);
  const args = (script.args.length > 0 ? script.args : ["{input}", "{output}"]).map((arg) =>
    arg.replace(/\{(gold|run|input|output)\}/g, (_, name: string) => paths[name] as string),
  );
  const running = promisify(execFile)(program, [...first, ...args], {
    // The script handles teams' files, so it gets nothing with which to act on the site.
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^GOLDRUN_/i.test(name))),
    encoding: "buffer",
    timeout: script.timeout * 1000,
    killSignal: "SIGKILL",
    maxBuffer: 100_000_000,
  });
  running.child.stdin?.end();
  try {
    return (await running).stdout;
  } catch (error) {
    const { code, signal, killed, stderr, syscall } = error as Record<string, unknown>;
    if (syscall) {
      throw new CannotStart(
        `Cannot start ${program}: ${code === "ENOENT" ? "it is not there" : "it is not executable"}.`,
      );
    }
    const how = killed ? `took over ${script.timeout} s (see --timeout)` : `ended with ${code ?? signal}`;
    // Node prints its stack and version after the message.
    const said = String(stderr)
      .split("\n")
      .filter((line) => !/^\s*$|^\s+at |^Node\.js v/.test(line));
    const lastWords = said.slice(-3).join(" ").slice(-400);
    throw new WrongCall(`The script ${how}${lastWords ? `: ${lastWords}` : "."}`);
  }
}

/** Each run gets a new folder with its own copy of the gold, so nothing is left over from the run before. */
export async function runScript(script: Script, gold: SourceFile, run: SourceFile): Promise<ScriptScores> {
  const folder = mkdtempSync(join(tmpdir(), "goldrun-score-"));
  const [input, output] = [join(folder, "input"), join(folder, "output")];
  const ending = RUN_ENDINGS.find((known) => run.name.toLowerCase().endsWith(known)) ?? "";
  const name = ending === ".zip" ? "run.zip" : (script.runName ?? `run${ending}`);
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  // The folder holds the gold, so Ctrl-C must not leave it behind.
  const interrupted = (signal: NodeJS.Signals): void => {
    remove();
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", interrupted).once("SIGTERM", interrupted);
  try {
    mkdirSync(output);
    const paths = { gold: place(join(input, "ref"), gold), run: place(join(input, "res"), { name, bytes: run.bytes }) };
    const printed = await execute(script, { ...paths, input, output });
    const written = ["scores.json", "scores.txt"].map((file) => join(output, file)).find(existsSync);
    return readScriptScores(written ? readFileSync(written) : printed);
  } finally {
    process.off("SIGINT", interrupted).off("SIGTERM", interrupted);
    remove();
  }
}
