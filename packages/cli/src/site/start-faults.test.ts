import { once } from "node:events";
import { chownSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { readSettings } from "@goldrun/backends";
import { expect, onTestFinished, test, vi } from "vitest";
import { goldrun } from "../../../../test/site/command.ts";
import { scratchFolder } from "../../../../test/site/scratch-folder.ts";
import { openContext } from "./start-site.ts";

test.each(["database", "blobs"])("root does not open a data folder whose %s another user made", async (part) => {
  const folder = scratchFolder();
  folder.write(`${part}/file`, "");
  if (process.getuid?.() === 0) chownSync(folder.at(part), 1, 1);
  else onTestFinished(vi.spyOn(process, "getuid").mockReturnValue(0).mockRestore);
  await expect(openContext(readSettings({ GOLDRUN_DATA: folder.path }))).rejects.toThrow("sudo -u");
});

test("a worker whose health port is taken says so, and stops", async () => {
  const holder = createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  onTestFinished(() => void holder.close());
  const { port } = holder.address() as AddressInfo;
  expect(await goldrun(["worker", "--data", scratchFolder().path, "--health-port", String(port)])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("give another --health-port"),
  });
});
