// What the command needs to read and check a task folder with no site.
export { reportedAs } from "../analysis/reported-as.ts";
export { compute } from "../derivations/compute.ts";
export { hashOfBytes, type Job } from "../derivations/derivation.ts";
export { plainName } from "../files/plain-name.ts";
export { partsOfMoment, readMoment } from "../schedule/moment.ts";
export { type Change, changesBetween } from "./changes.ts";
export { type Finding, isError, type KeyPath } from "./finding.ts";
export { firstSubtaskName } from "./first-subtask.ts";
export { extraFiles, isDocumentsKeyword, namedFiles, trainingFiles, valueFor } from "./named-files.ts";
export { questionsOf } from "./questions.ts";
export { DESCRIPTION_TEMPLATE } from "./read-prose.ts";
export { newTask, reviewTask } from "./review.ts";
export { boardsIn } from "./task.ts";
export { type PhaseRules, parseTaskFile, type TaskDocument, type TaskSource } from "./task-file.ts";
export { findingLine, type LocatedFinding, readTaskYaml, type TaskYaml } from "./task-yaml.ts";
