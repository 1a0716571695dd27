import type { VNode } from "preact";
import type { Answer } from "../../http/refusals.ts";
import { to } from "../addresses.ts";
import { useVisit } from "../framework/visit.ts";
import { LinkButton } from "./forms.tsx";
import { Layout } from "./layout.tsx";
import { Worded } from "./worded.tsx";

const TITLES: Record<number, string> = {
  403: "This is not open to you",
  404: "Nothing here",
  410: "This is no longer here",
  413: "That is too large",
  429: "Too many tries",
  500: "Something went wrong",
  503: "The site is unavailable for a moment",
};

export function ErrorPage({ answer, back }: { answer: Answer; back?: string }): VNode {
  const { params, actor, request } = useVisit();
  const title = answer.code === "stale-form" ? "This form is out of date" : TITLES[answer.status];
  const maySignIn = !actor && !back && [403, 404].includes(answer.status);
  return (
    <Layout title={title ?? "That did not work"} narrow>
      <p>
        <Worded text={answer.message} />
      </p>
      <div class="row">
        {back && (
          <LinkButton href={back} look="primary">
            Go back
          </LinkButton>
        )}
        {params.task && answer.status !== 404 && <LinkButton href={to.task(params.task)}>The task's page</LinkButton>}
        <LinkButton href="/">All tasks</LinkButton>
        {maySignIn && <LinkButton href={to.signIn(request.url)}>Sign in</LinkButton>}
      </div>
    </Layout>
  );
}
