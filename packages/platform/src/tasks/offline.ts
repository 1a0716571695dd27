// What the command needs to read and check a task folder with no site.
export { compute } from "../derivations/compute.ts";
export { hashOfBytes, type Job } from "../derivations/derivation.ts";
export { type Finding, isError, type KeyPath } from "./finding.ts";
export { namedFiles } from "./named-files.ts";
export { newTask, reviewTask } from "./review.ts";
export { parseTaskFile, type TaskDocument, type TaskSource } from "./task-file.ts";
