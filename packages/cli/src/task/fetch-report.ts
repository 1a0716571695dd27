import { buffer } from "node:stream/consumers";
import { plainText } from "@goldrun/analysis/tables";
import { connect, route, type SiteClient } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { withProgress } from "../progress-bar.ts";
import { unzipInto } from "../safe-paths.ts";
import { whereReportIs } from "../write-files.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";

function untilMade(site: SiteClient, task: string): Promise<View<"getReport">> {
  return withProgress(async (bar) => {
    for (;;) {
      const state = await site.get<View<"getReport">>(route("/tasks", task, "report", { wait: 2 }));
      if (state.status !== "pending") return state;
      bar.show(state.progress?.fraction ?? 0, plainText(state.progress?.step ?? "Waiting for a worker"));
    }
  });
}

export async function fetchReport(runs: string[], { fromSite, out }: { fromSite: string; out: string }): Promise<void> {
  if (runs.length > 0) throw new WrongCall("--from-site reports on the runs that the site has. Give no others.");
  const site = connect();
  const { status, failure } = await untilMade(site, fromSite);
  if (status === "failed") {
    const advice = "To try again, use the button on the report's page.";
    throw new WrongCall(`The site could not make the report. ${plainText(failure ?? "")} ${advice}`, EXIT.unfinished);
  }
  unzipInto(out, { name: "report.zip", bytes: await site.download(route("/tasks", fromSite, "report.zip"), buffer) });
  console.log(whereReportIs(out));
}
