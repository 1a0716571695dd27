// Every page and form, and nothing else. The routes, and the test of every route, are made from this list.

export * from "./accounts/account-page.tsx";
export * from "./accounts/administration-pages.tsx";
export * from "./accounts/reset-pages.tsx";
export * from "./accounts/sign-in-pages.tsx";
export * from "./accounts/sign-up-pages.tsx";
export * from "./accounts/tokens-page.tsx";
export * from "./api/reference-page.tsx";
export * from "./leaderboards/leaderboard-page.tsx";
export * from "./leaderboards/overview-page.tsx";
export * from "./runs/run-page.tsx";
export * from "./runs/slots-page.tsx";
export * from "./runs/upload-page.tsx";
export * from "./site/resume-form.ts";
export * from "./tasks/data-page.tsx";
export * from "./tasks/front-page.tsx";
export * from "./tasks/task-page.tsx";
export * from "./teams/invitation-page.tsx";
export * from "./teams/register-page.tsx";
export * from "./teams/team-page.tsx";
