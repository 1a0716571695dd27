import { Readable } from "node:stream";
import { invalid, Refusal, useCases } from "@goldrun/platform";
import { type Finding, isDocumentsKeyword, isError, type KeyPath, type TaskSource } from "@goldrun/platform/offline";
import { counted } from "../components/index.ts";
import { type Redirect, redirect } from "../framework/page.ts";
import type { Visit } from "../framework/visit.ts";
import { managing } from "../manage/manage-layout.tsx";
import { findingInWords } from "./findings.tsx";

/** How a file slot's value names a file that was uploaded and is not yet in the task: the hash, then its name. */
export const UPLOADED = /^upload:([0-9a-f]{64}):(.+)$/s;

const CHANGED_MEANWHILE =
  "Someone changed the task while this page was open, so nothing was saved. What you typed is still here. Saving again puts it over their changes to these fields.";

/** This one is about the texts, and tells what to write in a task file. A form has a field for that. */
function forAForm(found: Finding): Finding {
  if (found.code !== "needs-documents") return found;
  return {
    ...found,
    path: found.path.with(2, "documents"),
    message: found.message.replace(/Set `documents`.*/, "Say which here."),
  };
}

/** One form's change to the task's document. It edits a copy, which `save` gives to `applyTask`. */
export class TaskEdit {
  /** The form's field for a dotted key of the document. */
  private readonly fields = new Map<string, string>();

  private constructor(
    private readonly visit: Visit,
    readonly document: TaskSource["document"],
    readonly files: TaskSource["files"],
  ) {}

  /** Stores the form's files first, so that a refused form need not be given them again. */
  static async begin(visit: Visit): Promise<TaskEdit> {
    await visit.call(useCases.getTaskSource, {});
    for (const [field, { sha256, name }] of await visit.callForEachFile(useCases.uploadTaskFile)) {
      visit.typed[field.replace(/^file:/, "")] = `upload:${sha256}:${name}`;
    }
    const { document, files } = structuredClone(await visit.call(useCases.getTaskSource, {}));
    return new TaskEdit(visit, document, files);
  }

  get now(): Date {
    return this.visit.now;
  }

  /** What was typed in a field, or nothing. With a `key`, findings at or under it are shown beside the field. */
  text(field: string, key?: KeyPath): string | undefined {
    if (key) this.fields.set(key.join("."), field);
    const typed = this.visit.typed[field];
    return (typeof typed === "string" && typed.replace(/\r\n?/g, "\n").trim()) || undefined;
  }

  /** What is no whole number stays text, for the task file's own check to judge. */
  number(field: string, key: KeyPath): number | string | undefined {
    const text = this.text(field, key);
    return text && /^\d+$/.test(text) ? Number(text) : text;
  }

  /** The path of the file in a `FileSlot`, or the keyword that was chosen there. */
  file(field: string, key: KeyPath): string | undefined {
    const value = this.text(field, key);
    const upload = this.upload(field);
    return upload ? this.add(upload) : value?.replace(/^path:/, "");
  }

  upload(field: string): TaskSource["files"][string] | undefined {
    const [, sha256, name] = UPLOADED.exec(this.text(field) ?? "") ?? [];
    return sha256 && name ? { sha256, name } : undefined;
  }

  /** The path of a file with this text. Where the text is as it was, so is the file, and its version with it. */
  async prose(field: "description" | "agreement", before: string | null | undefined): Promise<string | undefined> {
    const text = this.text(field, [field]);
    if (text === before?.replace(/\r\n?/g, "\n").trim()) return this.document[field];
    if (text === undefined) return undefined;
    const content = Readable.from([Buffer.from(`${text}\n`)]);
    return this.add(await this.visit.callWithFile(useCases.uploadTaskFile, `${field}.md`, content));
  }

  /** A new file never takes the path of another, which other keys may name. */
  private add({ name, sha256 }: TaskSource["files"][string]): string {
    const isTaken = (path: string): boolean =>
      isDocumentsKeyword(path) || (path in this.files && this.files[path]?.sha256 !== sha256);
    let path = name;
    for (let version = 2; isTaken(path); version += 1) path = `v${version}/${name}`;
    this.files[path] = { name, sha256 };
    return path;
  }

  /** The name in the route, or else a new one from the field `name`. */
  nameIn(group: "subtasks" | "phases", inRoute: string | undefined): string {
    const name = inRoute ?? this.text("name") ?? "";
    if (inRoute !== undefined && !Object.hasOwn(this.document[group], name)) {
      throw new Refusal(404, "not-found", `"${name}" is no longer in this task.`);
    }
    if (inRoute === undefined && name in this.document[group]) throw invalid("name", "This name is taken.");
    if (inRoute === undefined && !/^[a-z][a-z0-9_-]*$/.test(name)) throw invalid("name", NAME_HINT);
    return name;
  }

  /** `then` is under `/manage`. */
  async save(then: string, done = "Saved."): Promise<Redirect> {
    const { visit, document, files } = this;
    const { changes, findings, staged } = await visit
      .call(useCases.applyTask, { document, files, basedOn: visit.typed.basedOn })
      .catch((refusal: unknown) => Promise.reject(refusal instanceof Refusal ? this.forTheForm(refusal) : refusal));
    return afterApplying(visit, { changes, findings, staged }, then, done);
  }

  private forTheForm(refusal: Refusal): Refusal {
    if (refusal.code === "changed-meanwhile") return new Refusal(409, refusal.code, CHANGED_MEANWHILE);
    if (refusal.code !== "invalid-task") return refusal;
    const messages = new Map<string, string[]>();
    for (const found of (refusal.more.findings as Finding[]).filter(isError).map(forAForm)) {
      const field = nearest(this.fields, found.path) ?? found.path.join(".");
      messages.set(field, [...(messages.get(field) ?? []), findingInWords(found)]);
    }
    const errors = [...messages].map(([field, all]) => ({ field, message: [...new Set(all)].join("\n") }));
    return new Refusal(422, refusal.code, refusal.message, { errors });
  }
}

export const NAME_HINT =
  "Lower-case letters, digits and hyphens, starting with a letter. It stands in addresses and commands.";

/** The value of this dotted key, or of the nearest one above it. */
export function nearest<Value>(byKey: Map<string, Value>, path: KeyPath): Value | undefined {
  return path.map((_, index) => byKey.get(path.slice(0, index + 1).join("."))).findLast((value) => value !== undefined);
}

export function afterApplying(
  visit: Visit,
  { changes, findings, staged }: { changes: unknown[]; findings: Finding[]; staged: string[] },
  then: string,
  done: string,
): Redirect {
  if (changes.length === 0) return redirect(managing(visit, then), "Nothing was changed.", "info");
  if (staged.length > 0)
    return redirect(
      managing(visit, "/correction"),
      `${done} What runs are scored against changes only once the correction is applied.`,
      "info",
    );
  if (findings.length === 0 || then === "") return redirect(managing(visit, then), done);
  return redirect(
    managing(visit, then),
    `${done} The dashboard shows ${counted(findings.length, "warning")}.`,
    "warning",
  );
}
