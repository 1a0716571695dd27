// Every page and form, and nothing else. The routes, and the test of every route, are made from this list.

export * from "./site/resume-form.ts";
export * from "./tasks/front-page.tsx";
