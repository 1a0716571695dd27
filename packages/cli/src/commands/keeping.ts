import { type Command, Option } from "commander";
import { example, jsonOption } from "./shared-options.ts";

const WHICH_SITE = `
It acts through the running site of GOLDRUN_URL or of your login, as its administrator. With --data, or with
DATABASE_URL or GOLDRUN_DATA and no GOLDRUN_URL, it opens the storage itself: an embedded site must then be stopped.`;

const dataOption = (): Option => new Option("--data <dir>", "the site's data folder");

export function addKeepingCommands(program: Command): void {
  program
    .command("backup")
    .description("save a whole site, database and files, as one file")
    .requiredOption("--out <file>", "where to save it; it holds the gold, so keep it private")
    .addOption(dataOption())
    .addOption(jsonOption())
    .addHelpText(
      "after",
      `${WHICH_SITE}\n${example("backup --out site.tar", "backup --data ./goldrun-data --out site.tar")}`,
    )
    .action(async (flags) => (await import("../keeping/backup.ts")).backUp(flags));

  program
    .command("restore")
    .description("load a backup into an empty site of either size")
    .argument("<file>", "the backup")
    .addOption(dataOption())
    .addOption(jsonOption())
    .addHelpText(
      "after",
      `\nIt reads the same settings as \`serve\`.\n${example("restore site.tar --data ./restored")}`,
    )
    .action(async (file, flags) => (await import("../keeping/backup.ts")).restore(file, flags));

  program
    .command("resume")
    .description("let a restored site, or an imported task, send mail and follow its schedule again")
    .addOption(jsonOption())
    .addHelpText("after", example("resume"))
    .action(async (flags) => (await import("../keeping/backup.ts")).resume(flags));

  program
    .command("verify")
    .description("check every stored file against its hash")
    .addOption(dataOption())
    .addOption(jsonOption())
    .addHelpText("after", `${WHICH_SITE}\n${example("verify")}`)
    .action(async (flags) => (await import("../keeping/verify.ts")).verify(flags));
}

export function addMovingCommands(task: Command): void {
  task
    .command("export")
    .description("save one task with its gold, teams, runs and results, and no credentials")
    .argument("<task>", "the task's slug")
    .option("--out <file>", "where to save it (default: TASK.tar)")
    .addOption(jsonOption())
    .addHelpText("after", example("task export drugs --out drugs.tar"))
    .action(async (slug, flags) => (await import("../keeping/moving.ts")).exportTask(slug, flags));

  task
    .command("archive")
    .description("save a finished task's public pages and results, as files that need no server")
    .argument("<task>", "the task's slug")
    .requiredOption("--out <dir>", "a new folder")
    .addOption(jsonOption())
    .addHelpText("after", example("task archive drugs --out drugs-results"))
    .action(async (slug, flags) => (await import("../keeping/archive-task.ts")).archiveTask(slug, flags));

  task
    .command("import")
    .description("add an exported task to a site, as its administrator")
    .argument("<file>", "the export")
    .option("--match-accounts", "take an account here with the address of someone in the task for that person")
    .addOption(jsonOption())
    .addHelpText("after", example("task import drugs.tar"))
    .action(async (file, flags) => (await import("../keeping/moving.ts")).importTask(file, flags));
}
