import { z } from "zod";
import { WrongCall } from "../wrong-call.ts";

export interface ScriptScores {
  primary?: string;
  metrics: Record<string, number>;
  labels?: Record<string, Record<string, number>>;
}

const metrics = z.record(z.string(), z.number());
const report = z.object({ primary: z.string().optional(), metrics, labels: z.record(z.string(), metrics).optional() });

const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

function fromJson(text: string): ScriptScores {
  let value: { metrics?: unknown; primary?: unknown; labels?: unknown };
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new WrongCall(`The scores are not JSON: ${(error as Error).message}`);
  }
  const { primary, labels, ...flat } = value;
  const parsed = report.safeParse("metrics" in value ? value : { primary, labels, metrics: flat });
  if (parsed.success) return parsed.data;
  throw new WrongCall(
    `In the scores, ${parsed.error.issues[0]?.path.at(-1)?.toString()} is not a number or numbers by name.`,
  );
}

/** CodaLab's `scores.txt`. A line that is not a score is refused, since skipping it could drop a metric unseen. */
function fromLines(text: string): ScriptScores {
  const found = new Map<string, number>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const colon = line.lastIndexOf(":");
    const [name, value] = [line.slice(0, Math.max(colon, 0)).trim(), line.slice(colon + 1).trim()];
    const fault = found.has(name) ? `gives ${name} a second time` : "is not `name: number`, with a decimal point";
    if (!name || found.has(name) || !NUMBER.test(value) || !Number.isFinite(Number(value))) {
      throw new WrongCall(`Line ${index + 1} of the scores ${fault}: ${line.slice(0, 80)}`);
    }
    found.set(name, Number(value));
  }
  return { metrics: Object.fromEntries(found) };
}

/** What an organizer's script wrote: a JSON object, or lines of `name: number`. */
export function readScriptScores(bytes: Uint8Array): ScriptScores {
  const text = new TextDecoder().decode(bytes);
  if (/[\0\ufffd]/.test(text)) throw new WrongCall("The scores are not UTF-8 text.");
  const scores = text.trimStart().startsWith("{") ? fromJson(text) : fromLines(text);
  if (Object.keys(scores.metrics).length > 0) return scores;
  throw new WrongCall("The script gave no score. It must write scores.json or scores.txt to OUTPUT, or print them.");
}
