import { freshEnvironment } from "@goldrun/backends/testing";
import { expect, onTestFinished, test } from "vitest";
import { Client, ok } from "../../../../test/site/client.ts";
import { ADMINISTRATOR, startGoldrun } from "../../../../test/site/command.ts";

test("serve prints a set-up link, and later on request a password link, and logs neither", async () => {
  const fresh = await freshEnvironment();
  onTestFinished(fresh.remove);
  async function useLink(flags: string[], printed: RegExp, body: object) {
    const running = await startGoldrun(["serve", "--port", "0", "--no-worker", ...flags], printed, { env: fresh.env });
    try {
      const { origin, pathname } = new URL(printed.exec(running.output.stdout)?.[1] ?? "");
      expect((await fetch(origin + pathname)).status).toBe(200);
      expect(ok(await new Client(origin).post(pathname, body))).toMatchObject({ email: ADMINISTRATOR.email });
    } finally {
      await running.stop();
    }
    expect(running.output.stderr).toContain(":secret");
    expect(running.output.stderr).not.toMatch(/goldrun_[\w-]{43}|otters|cranes/);
    return running.output.stdout;
  }
  await useLink([], /(http:\S+\/set-up\/\S+)\n/, { ...ADMINISTRATOR, name: "Admin" });
  const again = await useLink(["--admin-link"], /(http:\S+\/reset\/\S+)\n/, { password: "eight loud cranes" });
  expect(again).not.toContain("set-up");
});
