import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { plainText } from "@goldrun/analysis/tables";
import {
  compute,
  type Finding,
  findingLine,
  isError,
  type Job,
  type LocatedFinding,
  namedFiles,
  newTask,
  plainName,
  readTaskYaml,
  reviewTask,
  type TaskDocument,
  type TaskSource,
  type TaskYaml,
} from "@goldrun/platform/offline";
import { defaultLimits, type Limits } from "@goldrun/scoring";
import { type Payload, payloadAt } from "../client/payload.ts";
import { cannotRead } from "../sources.ts";
import { WrongCall } from "../wrong-call.ts";

export interface TaskFolder extends TaskYaml {
  /** Where a path in the task file is. */
  pathTo(path: string): string;
  /** `task.yaml:LINE: key: message`. */
  describe(found: LocatedFinding): string;
}

/** `given` is a folder with a `task.yaml`, or the file itself. */
export function readTaskFolder(given: string): TaskFolder {
  const file = /\.ya?ml$/i.test(given) ? given : join(given, "task.yaml");
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const misnamed = ["task.yml", "task.yaml.txt"].find((name) => existsSync(join(given, name)));
    const advice = misnamed ? `Rename ${misnamed} to task.yaml.` : "`goldrun task init` writes a task folder.";
    throw new WrongCall(`${cannotRead(file, error).message} ${advice}`);
  }
  return {
    ...readTaskYaml(bytes),
    pathTo: (path) => resolve(dirname(file), path.replaceAll("\\", "/")),
    describe: (found) => plainText(findingLine(found, file)),
  };
}

/** For a command that only reads the task, and so has no use for one with errors. */
export function requireDocument({ document, findings, describe }: TaskFolder): TaskDocument {
  if (!document) throw new WrongCall(findings.map(describe).join("\n"));
  return document;
}

export interface LoadedTask {
  source: TaskSource;
  /** By hash. */
  payloads: Map<string, Payload>;
}

/** The task with every file that it names, or nothing where a finding is an error. */
export async function loadTask(
  folder: TaskFolder,
  limits?: Partial<Limits>,
): Promise<{ task?: LoadedTask; findings: LocatedFinding[] }> {
  const { document } = folder;
  const findings = [...folder.findings];
  if (!document) return { findings };
  const files = new Map<string, Payload | undefined>();
  for (const { path, key } of namedFiles(document)) {
    if (files.has(path)) continue;
    try {
      files.set(path, await payloadAt(folder.pathTo(path), limits));
    } catch (error) {
      if (!(error instanceof WrongCall)) throw error;
      const message = error.message.replace(folder.pathTo(path), () => path);
      findings.push(folder.locate({ severity: "error", code: "missing-file", path: key, message }));
      files.set(path, undefined);
    }
  }
  return findings.some(isError) ? { findings } : { task: loaded(document, files as Map<string, Payload>), findings };
}

function loaded(document: TaskDocument, files: Map<string, Payload>): LoadedTask {
  const named = [...files].map(([path, { name, sha256 }]) => [path, { name: plainName(name), sha256 }]);
  return {
    source: { document, files: Object.fromEntries(named) },
    payloads: new Map([...files.values()].map((payload) => [payload.sha256, payload])),
  };
}

/** The site's own review, run here, of the task as if it were new. */
export async function reviewOffline({ source, payloads }: LoadedTask, limits?: Partial<Limits>): Promise<Finding[]> {
  const readBlob = (sha256: string): Promise<Uint8Array> => buffer((payloads.get(sha256) as Payload).chunks());
  const { findings } = await reviewTask(newTask(source.document), source, {
    now: Date.now(),
    limits: { ...defaultLimits, ...limits },
    use: new Map(),
    async outputsOf<Output>(jobs: Job<Output>[]): Promise<Output[]> {
      const outputs = new Map<string, unknown>();
      for (const { hash, derivation, input } of jobs) {
        if (!outputs.has(hash)) outputs.set(hash, (await compute({ ...derivation, input }, readBlob)).output);
      }
      return jobs.map(({ hash }) => outputs.get(hash) as Output);
    },
  });
  return findings;
}
