import type { Command } from "commander";
import { example, jsonOption, parsePort } from "./shared-options.ts";

export function addDemo(program: Command): void {
  program
    .command("demo")
    .description("start a throw-away site with invented tasks, teams and results")
    .option("--port <n>", "the port; 0 takes a free one", parsePort, 0)
    .addOption(jsonOption())
    .addHelpText("after", example("demo --port 8080"))
    .action(async (flags) => (await import("../demo/demo.ts")).runDemo(flags));
}
