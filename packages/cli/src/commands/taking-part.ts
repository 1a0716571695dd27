import { type Command, Option } from "commander";
import { collect, example, jsonOption, limitOption, phaseOption, seconds, yesOption } from "./shared-options.ts";

function addSigningIn(program: Command): void {
  program
    .command("login")
    .description("sign in to a site, and save its token for the other commands")
    .argument("[url]", "the site's address (default: GOLDRUN_URL, or the last one)")
    .option("--email <address>", "your account; the password is asked for, or read from standard input")
    .addOption(new Option("--with-token", "give a token instead, in the same way").conflicts("email"))
    .addOption(jsonOption())
    .addHelpText("after", example("login https://tasks.example.org"))
    .action(async (url, flags) => (await import("../team/login.ts")).login(url, flags));

  program
    .command("logout")
    .description("revoke a site's saved token, and forget it")
    .argument("[url]", "the site's address (default: GOLDRUN_URL, or the last one)")
    .addOption(jsonOption())
    .addHelpText("after", example("logout"))
    .action(async (url, flags) => (await import("../team/login.ts")).logout(url, flags));
}

function addRunCommands(program: Command): void {
  program
    .command("submit")
    .description("upload a run, and wait for its verdict")
    .argument("<task/subtask>", "where it goes")
    .argument("<file>", "a file, or a folder, which is zipped")
    .option("--name <name>", "the run's name (default: the file's)")
    .addOption(phaseOption("the phase, where several are open"))
    .option("--replace <id>", "take over this run's slot, if the new one is accepted")
    .addOption(new Option("--check", "only find its problems: no slot, no score").conflicts(["replace", "team"]))
    .option("--answer <text>", "answer the organizers' next question about the run; may be repeated", collect)
    .option("--team <name>", "for organizers: the team that it is for")
    .option("--wait <seconds>", "how long to wait for the verdict", seconds, 900)
    .addOption(limitOption())
    .addOption(jsonOption())
    .addHelpText(
      "after",
      example("submit distemist/entities run.tsv --check", "submit distemist/entities out/ --name crf"),
    )
    .action(async (target, path, flags) => (await import("../team/submit.ts")).submit(target, path, flags));

  program
    .command("runs")
    .description("list your team's runs and free slots, or every team's runs as an organizer")
    .argument("[task[/subtask]]", "by default, every task that you are in")
    .addOption(phaseOption("only this phase"))
    .option("--team <name>", "for organizers: only this team's")
    .option("--id <id>", "show one run, with its problems")
    .addOption(jsonOption())
    .addHelpText("after", example("runs distemist/entities"))
    .action(async (target, flags) => (await import("../team/runs.ts")).listRuns(target, flags));

  program
    .command("withdraw")
    .description("withdraw a run while its blind board is open, which gives its slot back")
    .argument("<run>", "the run's id, as `goldrun runs` lists it")
    .addOption(yesOption())
    .addOption(jsonOption())
    .addHelpText("after", example("withdraw RUN_ID"))
    .action(async (id, flags) => (await import("../team/runs.ts")).withdraw(id, flags));
}

export function addTakingPart(program: Command): void {
  addSigningIn(program);

  program
    .command("download")
    .description("fetch all that a task has released to you: training data, texts, given mentions, gold")
    .argument("[task[/subtask]]", "the task, or one of its sub-tasks")
    .option("--out <folder>", "where to put it (default: a folder named as the task)")
    .addOption(phaseOption("only this phase's texts, mentions and gold"))
    .option("--unzip", "also unpack each zip, into a folder beside it")
    .option("--force", "replace files that differ from the site's")
    .option("--run <id>", "fetch this run's file instead")
    .addOption(jsonOption())
    .addHelpText("after", example("download distemist --unzip"))
    .action(async (target, flags) => (await import("../team/download.ts")).download(target, flags));

  addRunCommands(program);

  program
    .command("leaderboard")
    .description("show a board's results, best first")
    .argument("<task/subtask>", "the sub-task")
    .addOption(phaseOption("by default, the one that opened last"))
    .addOption(
      new Option("--format <name>", "in place of text").choices(["csv", "markdown", "latex"]).conflicts("json"),
    )
    .addOption(jsonOption())
    .addHelpText("after", example("leaderboard distemist/entities --format csv"))
    .action(async (target, flags) => (await import("../team/leaderboard.ts")).showLeaderboard(target, flags));
}
