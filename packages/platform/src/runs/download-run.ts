import * as access from "../access/rules.ts";
import { Download, download } from "../calls/download.ts";
import { ofRun } from "../calls/fields.ts";
import { useCase } from "../calls/use-case.ts";

export const downloadRun = useCase({
  name: "downloadRun",
  summary: "Download a run's file, byte for byte",
  route: "GET /runs/:id/file",
  input: ofRun,
  output: download,
  access: access.runOwner,
  run: async ({ context }, _input, { run }) => Download.ofBlob(context, { name: run.fileName, sha256: run.sha256 }),
});
