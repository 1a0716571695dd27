import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { example } from "./commands/shared-options.ts";
import { EXIT, isWrongCall } from "./wrong-call.ts";

const STATUSES = `
Exit status: 0 done; ${EXIT.refused} the run or task is refused; ${EXIT.wrongCall} a wrong call; ${EXIT.unfinished} no answer yet, or a fault.`;

/** Runs the one of these commands that `argv` names, and sets the exit status. */
export async function runProgram(addCommands: (program: Command) => void, argv = process.argv): Promise<void> {
  let wantsJson = false;

  // Commands that are made with `program.command` inherit these settings. Commander suggests a spelling after a typo.
  const program = new Command("goldrun")
    .description("Run shared tasks: score runs, host a site, take part in one.")
    .version(manifest.version)
    .enablePositionalOptions()
    .addHelpText("after", example("demo", "login https://tasks.example.org", "submit distemist/entities run.tsv"))
    .addHelpText("afterAll", STATUSES)
    .hook("preAction", (_program, command) => {
      wantsJson = Boolean(command.opts().json);
    })
    .showHelpAfterError("Add --help for the options and an example.")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.wrongCall));

  addCommands(program);

  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!isWrongCall(error)) {
      // Node's own status for this is 1, which a script would take for a rejected run.
      console.error(error);
      process.exit(EXIT.unfinished);
    }
    console.error(error.message);
    if (wantsJson && error.problem) console.log(JSON.stringify(error.problem, null, 2));
    process.exitCode = error.exitCode ?? EXIT.wrongCall;
  }
}
