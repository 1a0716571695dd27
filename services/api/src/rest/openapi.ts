import { download, type UseCase } from "@goldrun/platform";
import { z } from "zod";

export interface Schema {
  type?: string | string[];
  format?: string;
  description?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  [keyword: string]: unknown;
}

type Content = Record<string, { schema: Schema }>;

export interface Operation {
  operationId: string;
  summary: string;
  description: string;
  tags: [string];
  security: Record<string, []>[];
  parameters: { name: string; in: "path" | "query"; required: boolean; description?: string; schema: Schema }[];
  requestBody?: { required: boolean; content: Content };
  responses: Record<string, { description: string; content: Content } | { $ref: string }>;
}

export interface OpenApi {
  paths: Record<string, Record<string, Operation>>;
  tags: { name: string; description: string }[];
  [member: string]: unknown;
}

/** Each rule of access, in words, and whether it can be met with no token. */
const WHO: Record<string, [words: string, open?: boolean]> = {
  anyone: ["Anyone.", true],
  reader: ["Anyone. A token shows what its owner may see.", true],
  scores: ["Anyone, once the phase is published or where scores are live. The organizers, always.", true],
  "signed-in": ["Anyone with an account."],
  administrator: ["The site's administrators."],
  "task-creator": ["Those whom an administrator lets create tasks."],
  organizer: ["The task's organizers."],
  participant: ["Admitted teams and the task's organizers."],
  member: ["The members of a team in the task."],
  insider: ["The task's organizers, and the members of its teams."],
  texts: ["Admitted teams, once the phase opens. The organizers, always."],
  gold: ["Admitted teams, once the gold is released. The organizers, always."],
  "run-owner": ["The run's team and the task's organizers."],
  "run-organizer": ["The organizers of the run's task."],
  "run-errors": ["The run's team, once the gold is released. The organizers, always."],
};

/** An operation goes under the first that it fits. */
const TAGS: { name: string; description: string; fits: (useCase: UseCase) => boolean }[] = [
  { name: "Administration", description: "Running the site.", fits: ({ access }) => access.name === "administrator" },
  {
    name: "Organizing",
    description: "Setting a task up and running it.",
    fits: ({ access }) => /organizer|creator/.test(access.name),
  },
  {
    name: "Results",
    description: "Leaderboards and analyses.",
    fits: ({ access }) => /scores|errors/.test(access.name),
  },
  {
    name: "Runs",
    description: "Uploading, checking and reading runs.",
    fits: ({ route }) => /\/(runs|checks)\b/.test(route),
  },
  {
    name: "Teams",
    description: "Registering a team and looking after it.",
    fits: ({ route }) => /\/(teams?|invitations?|agreement)\b/.test(route),
  },
  {
    name: "Tasks and data",
    description: "What a task is, and what it hands out.",
    fits: ({ route }) => route.includes(" /tasks"),
  },
  { name: "Accounts", description: "Signing up, tokens and passwords.", fits: () => true },
];

function toSchema(schema: z.ZodType, io: "input" | "output"): Schema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
      // A record with fixed keys is an object with those members.
      if (zodSchema._zod.def.type === "record" && jsonSchema.required) {
        const member = jsonSchema.additionalProperties ?? true;
        jsonSchema.properties = Object.fromEntries(jsonSchema.required.map((name) => [name, member]));
      }
      // Answers may gain fields, which a generated client must not refuse.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      // A pattern with Unicode properties means something else, or nothing, to most validators.
      if (jsonSchema.pattern?.includes("\\p{")) delete jsonSchema.pattern;
    },
  });
  return converted as Schema;
}

const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number().int(),
  code: z.string().describe("What went wrong, for programs: `no-slots`, `not-open`, `not-published` and so on."),
  detail: z.string().describe("The same for people."),
  errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
  retryAfter: z.number().optional().describe("Seconds, as in the `Retry-After` header."),
});

const FILE: Schema = { type: "string", format: "binary", contentMediaType: "application/octet-stream" };

function describeInput(useCase: UseCase, method: string, path: string): Pick<Operation, "parameters" | "requestBody"> {
  const { properties = {}, required = [] } = toSchema(useCase.input, "input");
  const takesFile = useCase.upload !== undefined || useCase.receivesFile;
  const inPath = (name: string): boolean => path.includes(`{${name}}`);
  // The site takes any field in either place. This gives each where it is usual, and `phase` always in the query.
  const inBody = ([name, schema]: [string, Schema]): boolean => {
    if (inPath(name) || method === "GET" || method === "DELETE" || name === "phase") return false;
    return !takesFile || [schema, ...(schema.anyOf ?? [])].some(({ type }) => type === "object" || type === "array");
  };
  const body = Object.fromEntries(Object.entries(properties).filter(inBody));
  const parameters = Object.entries(properties)
    .filter(([name]) => !(name in body))
    .map(([name, { description, ...schema }]) => ({
      name,
      in: inPath(name) ? ("path" as const) : ("query" as const),
      required: inPath(name) || required.includes(name),
      description,
      schema,
    }));
  const needed = required.filter((name) => name in body);
  if (takesFile) {
    // A multipart form is flat, so each member of an object is a field of its own.
    const members = Object.entries(body).map(([name, { description }]) => [
      `^${name}\\.`,
      { type: "string", description },
    ]);
    const schema = {
      type: "object",
      properties: { file: FILE },
      patternProperties: Object.fromEntries(members),
      required: ["file"],
    };
    return { parameters, requestBody: { required: true, content: { "multipart/form-data": { schema } } } };
  }
  if (Object.keys(body).length === 0) return { parameters };
  const schema = { type: "object", properties: body, required: needed };
  return { parameters, requestBody: { required: needed.length > 0, content: { "application/json": { schema } } } };
}

function describeAnswers({ output, status = 200 }: UseCase): Operation["responses"] {
  const content: Content =
    output === download
      ? { "application/octet-stream": { schema: FILE } }
      : { "application/json": { schema: toSchema(output, "output") } };
  const statuses = typeof status === "function" ? [200, 201] : [status];
  const words = (code: number): string => (output === download ? "The file." : code === 201 ? "Created." : "Done.");
  const refused = { $ref: "#/components/responses/Problem" };
  return {
    ...Object.fromEntries(statuses.map((code) => [code, { description: words(code), content }])),
    "4XX": refused,
    "5XX": refused,
  };
}

export function describeApi(useCases: UseCase[], prefix: string): OpenApi {
  const paths: OpenApi["paths"] = {};
  for (const useCase of useCases) {
    const [method, route] = useCase.route.split(" ") as [string, string];
    const path = route.replace(/:(\w+)/g, "{$1}");
    const [who = `The rule "${useCase.access.name}".`, open] = WHO[useCase.access.name] ?? [];
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: {
        operationId: useCase.name,
        summary: useCase.summary,
        description: `Who may: ${who}`,
        tags: [TAGS.find(({ fits }) => fits(useCase))?.name as string],
        security: open ? [{}, { token: [] }] : [{ token: [] }],
        ...describeInput(useCase, method, path),
        responses: describeAnswers(useCase),
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "goldrun",
      version: "1",
      description: "Shared tasks: teams upload runs, which are scored against hidden gold.",
      license: { name: "Apache-2.0", identifier: "Apache-2.0" },
    },
    servers: [{ url: prefix }],
    tags: ["Runs", "Results", "Tasks and data", "Accounts", "Teams", "Organizing", "Administration"].map((name) => ({
      name,
      description: TAGS.find((tag) => tag.name === name)?.description as string,
    })),
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "From `POST /tokens`, or the account's page." },
      },
      responses: {
        Problem: {
          description: "A refusal or a failure, as RFC 9457 has it.",
          content: { "application/problem+json": { schema: toSchema(problem, "output") } },
        },
      },
    },
  };
}
