import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Card, LinkButton } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { ManageLayout, readTask } from "./manage-layout.tsx";

const EXPORTS = [
  ["Teams", "teams.csv", "Each team with its members, their e-mail addresses, its answers and what it downloaded."],
  ["Runs", "runs.csv", "Each run with its status, timing, hash, every metric and its answers. Published or not."],
  [
    "The runs' files",
    "runs.zip",
    "Every file as it was sent, in folders by status, board and team, with a table of them.",
  ],
  ["The task", "task.zip", "task.yaml and every file that it names, gold too. Edit it, and upload or push it again."],
];

export const exportsPage = page({
  path: "/tasks/:task/manage/exports",
  guard: useCases.getTaskSource,
  async show(visit) {
    await visit.call(useCases.getTaskSource, {});
    const task = await readTask(visit);
    const lead = "These hold personal data, unpublished scores or gold. Share them with your co-organizers only.";
    return (
      <ManageLayout task={task} part="exports" title="Exports" lead={lead}>
        <div class="grid">
          {EXPORTS.map(([title, file, description]) => (
            <Card title={title}>
              <p>{description}</p>
              <LinkButton href={to.download(`/tasks/${task.slug}/exports/${file}`)}>Download {file}</LinkButton>
            </Card>
          ))}
        </div>
      </ManageLayout>
    );
  },
});
