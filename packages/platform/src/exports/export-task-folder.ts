import { stringify } from "yaml";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { inTask } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";
import { distinctPaths, portableName } from "../files/portable-names.ts";
import { blobAt, namedFiles } from "../tasks/named-files.ts";
import type { TaskDocument, TaskSource } from "../tasks/task-file.ts";
import { zipStream } from "./zip-stream.ts";

/** A path in a document may lead anywhere, as `../../data/gold.tsv` does, so each file gets a new one under its own name. */
function safePaths(source: TaskSource): Map<string, string> {
  const distinct = distinctPaths();
  const paths = new Map<string, string>();
  for (const { path } of namedFiles(source.document)) {
    if (!paths.has(path)) paths.set(path, distinct("files", `/${portableName(blobAt(source, path).name)}`));
  }
  return paths;
}

function withPaths(document: TaskDocument, paths: Map<string, string>): TaskDocument {
  const copy = structuredClone(document);
  for (const { path, key } of namedFiles(document)) {
    type Level = Record<string | number, unknown>;
    const holder = key.slice(0, -1).reduce((level, step) => level[step] as Level, copy as Level);
    const last = key.at(-1) as string | number;
    const [written, moved] = [holder[last], paths.get(path)];
    holder[last] = typeof written === "string" ? moved : { ...(written as object), path: moved };
  }
  return copy;
}

export const exportTaskFolder = useCase({
  name: "exportTaskFolder",
  summary: "Download the task as a folder that can be pushed: task.yaml and every file that it names, gold too",
  route: "GET /tasks/:task/exports/task.zip",
  input: inTask,
  output: download,
  access: access.organizerAside,
  async run({ context, now: modified }, _input, { task }) {
    const paths = safePaths(task);
    const entries = [
      { path: `${task.slug}/task.yaml`, modified, text: stringify(withPaths(task.document, paths), { lineWidth: 0 }) },
      ...[...paths].map(([path, moved]) => ({
        path: `${task.slug}/${moved}`,
        modified,
        sha256: blobAt(task, path).sha256,
      })),
    ];
    return new Download(`${task.slug}-task.zip`, async () => zipStream(context, entries), "application/zip");
  },
});
