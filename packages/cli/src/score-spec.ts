import { statSync } from "node:fs";
import { InvalidOptions, presets, readTextFiles, resolveOptions, type ScoringOptions } from "@goldrun/scoring";
import { readSource } from "./sources.ts";
import { WrongCall } from "./wrong-call.ts";

/** What `--as` names: a preset, or a YAML or JSON file of options. */
export async function loadOptions(as: string): Promise<ScoringOptions> {
  if (Object.hasOwn(presets, as)) return resolveOptions(as);
  if (!statSync(as, { throwIfNoEntry: false })?.isFile()) {
    if (/\.(?:ya?ml|json)$/i.test(as)) throw new WrongCall(`Cannot read ${as}: there is no such file.`);
    return resolveOptions(as);
  }

  const { default: yaml } = await import("yaml");
  // The parser does not end a line, nor so a comment, at a carriage return alone.
  const text = readTextFiles("options", readSource(as))[0]?.text.replace(/\r\n?/g, "\n") ?? "";
  const lineCounter = new yaml.LineCounter();
  // Every value is a name, so a class called 1 or no stays as it was written.
  const document = yaml.parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    schema: "failsafe",
  });
  const mistakeAt = (offset: number, message: string): WrongCall =>
    new WrongCall(`${as}:${lineCounter.linePos(offset).line}: ${message}`);
  const [unparsed] = document.errors;
  if (unparsed) throw mistakeAt(unparsed.pos[0], unparsed.message);
  try {
    return resolveOptions(document.toJS());
  } catch (error) {
    const node = error instanceof InvalidOptions ? document.getIn(error.path, true) : undefined;
    throw mistakeAt((yaml.isNode(node) && node.range?.[0]) || 0, (error as Error).message);
  }
}
