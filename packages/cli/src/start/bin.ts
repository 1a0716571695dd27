#!/usr/bin/env node
import { loadScorer } from "./load-scorer.ts";

// People call these two in loops, and loading them as modules would take longer than scoring a run does.
if (process.argv[2] === "score" || process.argv[2] === "validate") {
  await loadScorer(new URL(".", import.meta.url)).run(process.argv);
} else {
  await import(new URL("commands.js", import.meta.url).href);
}
