import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { connect, route, SiteClient } from "../client/site-client.ts";
import type { View } from "../client/views.ts";
import { show } from "../show.ts";
import { writeFile } from "../write-files.ts";
import { EXIT, WrongCall } from "../wrong-call.ts";
import { staticPages } from "./static-pages.ts";

export async function archiveTask(slug: string, flags: { out: string; json?: boolean }): Promise<void> {
  if (existsSync(flags.out) && (!statSync(flags.out).isDirectory() || readdirSync(flags.out).length > 0)) {
    throw new WrongCall(`${flags.out} is not an empty folder. Give a new one.`);
  }
  const visitor = new SiteClient(connect().origin);
  const task = await visitor.get<View<"getTask">>(route("/tasks", slug));
  const unpublished = task.phases
    .filter(({ stage }) => !["published", "gold-released"].includes(stage))
    .map(({ name }) => name);
  if (unpublished.length === task.phases.length)
    throw new WrongCall(`No phase of ${slug} is published yet.`, EXIT.refused);
  const pause = await visitor.get<View<"getPause">>("/site/pause");
  if (pause.site || pause.tasks.includes(task.slug)) {
    throw new WrongCall(`${slug} is paused, and every page would say so. Run \`goldrun resume\` first.`, EXIT.refused);
  }
  const pages = await staticPages(visitor.origin, task.slug);
  for (const [name, content] of pages) writeFile(join(flags.out, name), content);
  show(flags, { files: [...pages.keys()], unpublished }, [
    `Saved ${pages.size} files. Open ${join(flags.out, "index.html")}, or put the folder on any web server.`,
    ...unpublished.map(
      (name) => `The phase "${name}" is not published: the copy has only what visitors see of it now.`,
    ),
  ]);
}
