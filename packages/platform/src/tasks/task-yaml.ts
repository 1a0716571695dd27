import {
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";
import { error, type Finding, isError, type KeyPath, warning } from "./finding.ts";
import { parseTaskFile, type TaskDocument } from "./task-file.ts";

/** A finding, with the line of its key in the task file. Its own `file` and `line` are those of a data file. */
export type LocatedFinding = Finding & { keyLine: number };

export interface TaskYaml {
  /** Absent when a finding is an error. */
  document?: TaskDocument;
  findings: LocatedFinding[];
  /** For the findings of a later review. A key that is left out has the line of the nearest one above it. */
  locate(found: Finding): LocatedFinding;
}

const MOST_CHARACTERS = 1_000_000;

/** What an editor or a web page leaves in a text, and YAML would take for part of a key or a value. */
const STRAY_CHARACTERS: [RegExp, string][] = [
  [/[\0\ufffd]/, "This is not UTF-8 text. Save the file as UTF-8."],
  [/\ufeff/, "There is an invisible byte-order mark in this line. Type the line again."],
  [
    /^[^#\n\u2028\u2029]*?(?:^ *|:)[\u00a0\u200b]/m,
    "This line has a no-break or zero-width space. Type ordinary spaces.",
  ],
  [/^ *\t[ \t]*[^\s#]/m, "This line is indented with a tab. YAML takes only spaces."],
];

const COLON_ADVICE =
  'Check that this line is indented as its neighbours are, and that a value with ": " in it has quotes round it.';
const ADVICE: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: "This key is given twice. Keep one.",
  MULTIPLE_DOCS: "A second document starts here. A task file holds one: remove the `---`.",
  BLOCK_AS_IMPLICIT_KEY: COLON_ADVICE,
  MULTILINE_IMPLICIT_KEY: 'Write `key: value`, with a space after the colon, and start each item of a list with "- ".',
  BAD_DQ_ESCAPE: "A backslash means something else inside double quotes. Write paths with /.",
  TAG_RESOLVE_FAILED: 'Put quotes round a value that starts with "!".',
};

/** Under any other key a value is text, so a title of 2027 or a label of 01 stays as it was written. */
const NOT_TEXT = ["runs", "runsPerDay", "lateRuns", "official"];

/** Reads the text of `task.yaml`. */
export function readTaskYaml(content: string | Uint8Array): TaskYaml {
  try {
    return readYaml(content);
  } catch (fault) {
    // The parser recurses, and runs out of stack.
    if (!(fault instanceof RangeError)) throw fault;
    const locate = (found: Finding): LocatedFinding => ({ ...found, keyLine: 1 });
    return { findings: [locate(error("bad-yaml", [], "This is nested too deeply to be a task file."))], locate };
  }
}

function readYaml(content: string | Uint8Array): TaskYaml {
  const decoded = typeof content === "string" ? content : new TextDecoder().decode(content);
  const text = decoded.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const tooLong = text.length > MOST_CHARACTERS;
  const yaml = parseDocument(tooLong ? "" : text, { lineCounter, prettyErrors: false, merge: true });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line || 1;
  const locate = (found: Finding): LocatedFinding => ({ ...found, keyLine: lineAt(offsetOf(yaml, found.path)) });
  const slipAt = (offset: number, message: string): TaskYaml => ({
    findings: [{ ...error("bad-yaml", [], message), keyLine: lineAt(offset) }],
    locate,
  });

  if (tooLong) return slipAt(0, "This is over 1 MB, so it is not a task file.");
  for (const [pattern, message] of STRAY_CHARACTERS) {
    const offset = text.search(pattern);
    if (offset >= 0) return slipAt(offset, message);
  }
  // What follows the first slip is mostly its echo.
  const slip = yaml.errors[0] ?? yaml.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (slip) return slipAt(slip.pos[0], ADVICE[slip.code] ?? `${slip.message}.`);

  const cutShort: LocatedFinding[] = [];
  let slipInNode: TaskYaml | undefined;
  const anchors = new Set<string>();
  visit(yaml, {
    // Such a key would be spelled out as text, which takes twice as long for each level that it nests.
    Pair(_place, { key }) {
      if (!isNode(key) || isScalar(key)) return undefined;
      slipInNode ??= slipAt(key.range?.[0] ?? 0, "A key must be a name, not a list, a map or an alias.");
      return visit.BREAK;
    },
    Node(place, node, above) {
      const [start = 0, end = 0] = node.range ?? [];
      if (node.anchor) anchors.add(node.anchor);
      if (isAlias(node) && !anchors.has(node.source))
        slipInNode ??= slipAt(start, `No &${node.source} comes before this *${node.source}.`);
      if (!isScalar(node) || node.type !== "PLAIN" || node.value === null || node.source === "<<") return;
      const pair = above.at(-1);
      const key = place === "value" && isPair(pair) ? String(pair.key) : "";
      if (!NOT_TEXT.includes(key)) node.value = node.source;
      if (/^ #[^\s#]/.test(text.slice(end, end + 3))) {
        const message = `"#" starts a comment, so this value is only "${node.source}". Put quotes round it to keep the rest.`;
        cutShort.push({ ...warning("cut-at-comment", [], message), keyLine: lineAt(end) });
      }
    },
  });
  if (slipInNode) return slipInNode;

  let value: unknown;
  try {
    value = yaml.toJS({ maxAliasCount: 2000 });
  } catch (fault) {
    return slipAt(0, `${(fault as Error).message}.`);
  }
  const { document, findings } = parseTaskFile(value);
  return { document, findings: [...cutShort, ...findings.map(locate)], locate };
}

function offsetOf(yaml: Document, path: KeyPath): number {
  let node: unknown = yaml.contents;
  let offset = yaml.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const within = isAlias(node) ? node.resolve(yaml) : node;
    const pair = isMap(within) ? within.items.find((item) => String(item.key) === String(key)) : undefined;
    const named: unknown = isSeq(within) ? within.items[Number(key)] : pair?.key;
    if (!isNode(named)) break;
    offset = named.range?.[0] ?? offset;
    node = pair ? pair.value : named;
  }
  return offset;
}

/** `task.yaml:LINE: key: message`, with the data file's own place before the message where there is one. */
export function findingLine(found: LocatedFinding, taskFileName = "task.yaml"): string {
  const { keyLine, path, file, line, message } = found;
  const place = file && `${file}${line ? `:${line}` : ""}`;
  const parts = [`${taskFileName}:${keyLine}`, path.join("."), !isError(found) && "warning", place, message];
  return parts.filter(Boolean).join(": ");
}
