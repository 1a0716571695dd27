// One call of `goldrun/scoring`, from a user's script: FUNCTION PRESET NAME=PATH...
import { readFileSync } from "node:fs";
import { score, validate } from "goldrun/scoring";

const [called, as, ...files] = process.argv.slice(2);
const sources = files
  .map((file) => file.split("="))
  .map(([input, name]) => [input, { name, bytes: readFileSync(name) }]);
({ score, validate })[called]({ as, ...Object.fromEntries(sources) });
