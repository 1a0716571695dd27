import { Readable } from "node:stream";
import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { inTask, nothing } from "../calls/fields.ts";
import { type Call, useCase } from "../calls/use-case.ts";
import { backupName, type Manifest } from "./format.ts";
import { writeBackup } from "./write-backup.ts";

function downloadOf({ context, now }: Call, task?: Manifest["task"]): Download {
  const open = async (): Promise<Readable> => Readable.from(writeBackup(context, task), { objectMode: false });
  return new Download(backupName(task?.slug ?? "goldrun", now), open, "application/x-tar");
}

// Each is a POST, so that the audit log says who took a copy of the gold.

export const downloadBackup = useCase({
  name: "downloadBackup",
  summary: "Take a backup of the whole site. It holds every task's gold, and the hashes of passwords and tokens",
  route: "POST /site/backup",
  input: nothing,
  output: download,
  access: access.administrator,
  run: async (call) => downloadOf(call),
});

export const exportTask = useCase({
  name: "exportTask",
  summary: "Export a task with its gold, teams, runs and results, for another site. It holds no credentials",
  route: "POST /tasks/:task/export",
  input: inTask,
  output: download,
  access: access.organizerAside,
  run: async (call, _input, { task: { id, slug } }) => downloadOf(call, { id, slug }),
});
