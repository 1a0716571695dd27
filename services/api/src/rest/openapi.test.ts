import { createConfig, lintFromString } from "@redocly/openapi-core";
import { expect, test } from "vitest";
import { allUseCases, openApi } from "./rest.ts";

const operations = Object.values(openApi().paths).flatMap(Object.values);

test("the description passes Redocly's recommended rules", async () => {
  const config = await createConfig({ extends: ["recommended"] });
  const problems = await lintFromString({ source: JSON.stringify(openApi()), absoluteRef: "/openapi.json", config });
  expect(problems.map(({ ruleId, message, location }) => `${ruleId} ${location[0]?.pointer}: ${message}`)).toEqual([]);
});

test("every use case is described, and says in words who may call it", () => {
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(allUseCases.map(({ name }) => name).sort());
  expect(operations.filter(({ description }) => description.includes("The rule"))).toEqual([]);
});

test("an upload is a multipart file with its options in the query, and answers with times as text", () => {
  const upload = openApi().paths["/tasks/{task}/subtasks/{subtask}/runs"]?.post;
  const query = upload?.parameters.filter((parameter) => parameter.in === "query").map(({ name }) => name);
  expect(query).toEqual(expect.arrayContaining(["phase", "name", "replace", "wait"]));
  expect(upload).toMatchObject({
    requestBody: { content: { "multipart/form-data": { schema: { required: ["file"] } } } },
    responses: {
      201: { content: { "application/json": { schema: { properties: { receivedAt: { format: "date-time" } } } } } },
    },
  });
});
