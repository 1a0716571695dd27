import { type Command, Option } from "commander";
import { type PhaseAction, phaseActions } from "../task/phase-actions.ts";
import { addMovingCommands } from "./keeping.ts";
import { example, jsonOption, limitOption, phaseOption, seconds, yesOption } from "./shared-options.ts";

const campaign = (): Promise<typeof import("../task/campaign.ts")> => import("../task/campaign.ts");

function addFolderCommands(task: Command): void {
  task
    .command("init")
    .description("write a commented task folder")
    .argument("[dir]", "the folder", ".")
    .option(
      "--as <preset>",
      "a preset such as distemist/linking, a kind such as document-codes, or external",
      "mentions",
    )
    .option("--labels <list>", "your own labels or classes, with commas between")
    .option("--slug <name>", "the task's name in addresses (default: the folder's)")
    .option("--title <text>", "the task's title (default: the folder's name)")
    .addOption(jsonOption())
    .addHelpText("after", example("task init drugs --as mentions --labels DRUG,DOSE"))
    .action(async (dir, flags) => (await import("../task/init.ts")).initTask(dir, flags));

  task
    .command("check")
    .description("find, offline, what is wrong with a task folder")
    .argument("[dir]", "the folder with task.yaml", ".")
    .addOption(limitOption())
    .addOption(jsonOption())
    .addHelpText("after", example("task check drugs"))
    .action(async (dir, flags) => (await import("../task/check.ts")).checkTask(dir, flags));

  task
    .command("push")
    .description("create or update a task on a site, and show what changes")
    .argument("[dir]", "the folder with task.yaml", ".")
    .option("--dry-run", "show what would change, and change nothing")
    .addOption(yesOption())
    .addOption(limitOption())
    .addOption(jsonOption())
    .addHelpText("after", example("task push drugs --dry-run"))
    .action(async (dir, flags) => (await import("../task/push.ts")).push(dir, flags));
}

function addCampaignCommands(task: Command): void {
  task
    .command("status")
    .description("show a task's phases, with their stages and dates")
    .argument("<task>", "the task's slug")
    .addOption(jsonOption())
    .addHelpText("after", example("task status drugs"))
    .action(async (slug, flags) => (await campaign()).showStatus(slug, flags));

  for (const [action, { summary, effect }] of Object.entries(phaseActions)) {
    task
      .command(action)
      .summary(summary)
      .description(effect)
      .argument("<task>", "the task's slug")
      .argument("[phase]", "the phase, where there are several")
      .option("--dry-run", "show who would then see what, and change nothing")
      .addOption(yesOption())
      .addOption(jsonOption())
      .addHelpText("after", example(`task ${action} drugs evaluation`))
      .action(async (slug, phase, flags) => (await campaign()).actOnPhase(action as PhaseAction, slug, phase, flags));
  }

  task
    .command("correction")
    .description("see which ranks a staged correction would move, and apply or discard it")
    .argument("<task>", "the task's slug")
    .option("--apply", "put it into effect")
    .addOption(new Option("--discard", "drop it").conflicts("apply"))
    .option("--wait <seconds>", "how long to wait for the runs to be scored again", seconds, 300)
    .addOption(yesOption())
    .addOption(jsonOption())
    .addHelpText("after", example("task correction drugs --apply"))
    .action(async (slug, flags) => (await import("../task/correction.ts")).correct(slug, flags));
}

function addScoringCommands(task: Command): void {
  task
    .command("score")
    .description("score runs with your own script, on this machine, where `score` is external")
    .argument("[task]", "TASK, TASK/SUBTASK, or the task's folder", ".")
    .argument("[args...]", "after --, the script's arguments, with {gold}, {run}, {input} or {output} in them")
    .requiredOption("--with <script>", "by default it is called as CodaLab does: SCRIPT INPUT OUTPUT")
    .addOption(phaseOption("only this phase"))
    .option("--primary <metric>", "the metric that ranks the runs, where the script gives several")
    .option("--lower-is-better", "rank the lowest value first")
    .option("--no-lower-is-better", "rank the highest value first")
    .option("--run-name <name>", "what to call a run that is not a zip (default: run, with its ending)")
    .option("--timeout <seconds>", "for each run; 0 is no limit", seconds, 600)
    .option("--again", "score the runs that already have a score too")
    .option("--dry-run", "show the scores, and record none")
    .addOption(jsonOption())
    .addHelpText(
      "after",
      `
The gold is in INPUT/ref and the run in INPUT/res. The script writes OUTPUT/scores.json or OUTPUT/scores.txt, or
prints the same: a JSON object of numbers, or lines of "name: number".
${example("task score summaries --with evaluate.py --primary rouge", "task score summaries --with python3 -- evaluate.py --gold {gold} --pred {run}")}`,
    )
    .action(async (_task, _args, flags, command: Command) => {
      // Commander drops the --, and so would take the script's first argument for a task that was left out.
      const args = process.argv.includes("--") ? process.argv.slice(process.argv.indexOf("--") + 1) : [];
      const [target = ".", ...stray] = command.args.slice(0, command.args.length - args.length);
      if (stray.length > 0) command.error("error: put -- before the script's arguments");
      await (await import("../task/score.ts")).scoreExternally(target, args, flags);
    });

  task
    .command("reject")
    .description("reject a run that could not be scored, which gives its slot back")
    .argument("<run>", "the run's id")
    .requiredOption("--reason <text>", "the team reads this, so quote nothing from the gold")
    .addOption(jsonOption())
    .addHelpText("after", example('task reject RUN_ID --reason "Line 3 is not JSON."'))
    .action(async (id, flags) => (await campaign()).rejectRun(id, flags));
}

export function addTask(program: Command): void {
  const task = program
    .command("task")
    .description("set a task up, and run its campaign")
    .addHelpText("after", example("task init drugs", "task push drugs", "task open drugs"));
  addFolderCommands(task);
  addCampaignCommands(task);
  addScoringCommands(task);
  addMovingCommands(task);
}
