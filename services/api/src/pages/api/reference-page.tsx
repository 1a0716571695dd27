import type { VNode } from "preact";
import type { Operation, Schema } from "../../rest/openapi.ts";
import { openApi, REST_PREFIX } from "../../rest/rest.ts";
import { to } from "../addresses.ts";
import { Code, Layout, LinkButton, Section, Tabs, Worded } from "../components/index.ts";
import { page } from "../framework/page.ts";

const choicesOf = (schema: Schema): Schema[] => schema.anyOf ?? schema.oneOf ?? [];

function typeOf(schema: Schema): string {
  const values = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (choicesOf(schema).length > 0) return [...new Set(choicesOf(schema).map(typeOf))].join(" | ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  return schema.format === "binary" ? "file" : (schema.format ?? [schema.type ?? "any"].flat().join(" | "));
}

/** The object that a value is, or is a list of. */
const objectIn = (schema: Schema): Schema | undefined =>
  schema.properties
    ? schema
    : [...(schema.items ? [schema.items] : []), ...choicesOf(schema)].map(objectIn).find(Boolean);

function Members({ schema }: { schema: Schema }): VNode | null {
  const { properties = {}, required = [], patternProperties = {} } = objectIn(schema) ?? {};
  const patterned = Object.entries(patternProperties as Record<string, Schema>).map(
    ([pattern, member]) => [`${pattern.replace(/[\\^]/g, "")}N`, member] as const,
  );
  const members = [...Object.entries(properties), ...patterned];
  if (members.length === 0) return null;
  return (
    <ul class="members">
      {members.map(([name, member]) => (
        <li>
          <code>{name}</code>{" "}
          <span class="quiet">
            {typeOf(member)}
            {"default" in member
              ? `, by default ${JSON.stringify(member.default)}`
              : !required.includes(name) && ", optional"}
          </span>{" "}
          <Worded text={member.description} />
          <Members schema={member} />
        </li>
      ))}
    </ul>
  );
}

function OperationView({ method, path, operation }: { method: string; path: string; operation: Operation }): VNode {
  const { operationId, summary, description, parameters, requestBody, responses } = operation;
  const query = parameters.filter((parameter) => parameter.in === "query");
  const asSchema = {
    properties: Object.fromEntries(query.map(({ name, schema, description }) => [name, { ...schema, description }])),
    required: query.flatMap(({ name, required }) => (required ? name : [])),
  };
  const answers = Object.entries(responses).flatMap(([status, answer]) =>
    "content" in answer ? { status, ...answer } : [],
  );
  const parts = [
    ...(query.length > 0 ? [{ title: "Query", schema: asSchema }] : []),
    ...Object.entries(requestBody?.content ?? {}).map(([type, { schema }]) => ({ title: `Body, as ${type}`, schema })),
    ...Object.entries(answers[0]?.content ?? {}).map(([type, { schema }]) => ({
      title: `Answer: ${answers.map(({ status }) => status).join(" or ")}, as ${type}`,
      schema,
    })),
  ];
  return (
    <details id={operationId}>
      <summary>
        <code>
          <strong>{method.toUpperCase()}</strong> {path}
        </code>
        <span class="quiet">
          <Worded text={summary} />
        </span>
      </summary>
      <p>
        <Worded text={description} />
      </p>
      {parts.map(({ title, schema }) => (
        <div>
          <h3>{title}</h3>
          <Members schema={schema} />
        </div>
      ))}
    </details>
  );
}

export const apiReferencePage = page({
  path: to.api,
  guard: "anyone",
  show(visit) {
    const { paths, tags } = openApi();
    const operations = Object.entries(paths)
      .flatMap(([path, methods]) => Object.entries(methods).map(([method, operation]) => ({ method, path, operation })))
      .sort((a, b) => a.path.localeCompare(b.path));
    const base = visit.origin + REST_PREFIX;
    const anchorOf = (tag: string): string => tag.toLowerCase().replaceAll(" ", "-");
    return (
      <Layout
        title="API"
        lead="All that these pages do, a script can do."
        actions={<LinkButton href={`${REST_PREFIX}/openapi.json`}>openapi.json</LinkButton>}
      >
        <p>
          Addresses begin with <code>{base}</code>. Send <a href={to.tokens}>a token</a> as{" "}
          <code>Authorization: Bearer …</code>. An error is problem JSON (RFC 9457), with a <code>code</code> for
          programs and a <code>detail</code> for people. This uploads a run and waits for its verdict:
        </p>
        <Code>{`curl -H "Authorization: Bearer $GOLDRUN_TOKEN" -F file=@run.tsv \\\n  "${base}/tasks/TASK/subtasks/SUBTASK/runs?wait=60"`}</Code>
        <Tabs label="Parts of the API" tabs={tags.map(({ name }) => ({ label: name, href: `#${anchorOf(name)}` }))} />
        {tags.map(({ name }) => (
          <Section title={name} id={anchorOf(name)}>
            <div class="operations">
              {operations.map((one) => one.operation.tags[0] === name && <OperationView {...one} />)}
            </div>
          </Section>
        ))}
      </Layout>
    );
  },
});
