import { isError, type Limits, type Problem, score, type ValidateInputs, validate } from "@goldrun/scoring/library";
import { formatProblems } from "../problems.ts";
import { loadOptions } from "../score-spec.ts";
import { readOptionalSource, readSource } from "../sources.ts";
import { EXIT } from "../wrong-call.ts";

interface Flags {
  as: string;
  run: string;
  texts?: string;
  codes?: string;
  geonames?: string;
  limit?: Partial<Limits>;
  json?: boolean;
}

export async function runScore(flags: Flags & { gold: string; documents?: string; train?: string[] }): Promise<void> {
  const report = score({
    ...(await inputsOf(flags)),
    gold: readSource(flags.gold),
    documents: readOptionalSource(flags.documents),
    train: flags.train?.map(readSource),
  });
  finish(report, flags);
  if (flags.json) return;
  const { scoreText } = await import("./score-text.ts");
  const problems = [...(report.goldProblems ?? []), ...report.problems];
  if (problems.length > 0) console.error(formatProblems(problems));
  console.log(scoreText(report));
}

export async function runValidate(flags: Flags & { mentions?: string }): Promise<void> {
  const report = validate({ ...(await inputsOf(flags)), mentions: readOptionalSource(flags.mentions) });
  finish(report, flags);
  if (flags.json) return;
  const { problems } = report;
  const unchecked = flags.texts ? "" : " Give --texts to check it against the released texts too.";
  const accepted = problems.length > 0 ? "The run would be accepted, with warnings." : "The run has no problems.";
  console.log(
    formatProblems(problems) + (problems.some(isError) ? "The run would be rejected." : accepted + unchecked),
  );
}

async function inputsOf(flags: Flags): Promise<ValidateInputs> {
  return {
    as: await loadOptions(flags.as),
    run: readSource(flags.run),
    texts: readOptionalSource(flags.texts),
    codes: readOptionalSource(flags.codes),
    geonames: readOptionalSource(flags.geonames),
    limits: flags.limit,
  };
}

function finish(report: { problems: Problem[] }, { json }: Flags): void {
  if (report.problems.some(isError)) process.exitCode = EXIT.refused;
  if (json) console.log(JSON.stringify(report, null, 2));
}
