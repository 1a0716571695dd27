#!/usr/bin/env node
import { Command } from "commander";

// Each file in `commands/` declares its options at once and imports its work only when it runs.
const program = new Command("goldrun").description("Run shared tasks: score runs, host a site, take part in one.");

await program.parseAsync();
