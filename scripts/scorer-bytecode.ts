import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadScorer } from "../packages/cli/src/start/load-scorer.ts";
import { SPANS, tsv, zip } from "../packages/scoring/src/testing.ts";

// V8 compiles a function when it is first called, so the scorer is put to work before its bytecode is kept.
const scorer = loadScorer(pathToFileURL("dist/"));
const folder = mkdtempSync(join(tmpdir(), "goldrun-"));
const [gold, run] = [join(folder, "gold.zip"), join(folder, "run.tsv")];
const row = ["a", "ENFERMEDAD", 0, 3, "tos", "1"];
writeFileSync(gold, zip({ "a.ann": "T1\tENFERMEDAD 0 3\ttos\n#1\tAnnotatorNotes T1\t1\n", "a.txt": "tos" }).bytes);
writeFileSync(run, tsv([...SPANS, "code"], row, row, row.with(4, '"tos"')).bytes);
for (const as of ["distemist/entities", "distemist/linking", "symptemist/linking"]) {
  await scorer.run(["node", "goldrun", "score", "--as", as, "--gold", gold, "--run", run, "--texts", gold, "--json"]);
}
rmSync(folder, { recursive: true });
scorer.saveBytecode();
