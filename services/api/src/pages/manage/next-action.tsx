import type { VNode } from "preact";
import { to } from "../addresses.ts";
import { LinkButton, Worded } from "../components/index.ts";
import type { TaskView, View } from "../views.ts";
import { MOMENTS } from "./phase-wording.ts";

export type Outlook = View<"getOverview">["phases"][number];

/** The button for a phase's next moment, or what holds that moment up. */
export function NextAction({
  task,
  outlook,
  small,
}: {
  task: TaskView;
  outlook?: Outlook;
  small?: boolean;
}): VNode | null {
  if (!outlook?.next) return null;
  const { action, button } = MOMENTS[outlook.next];
  if (outlook.whyNot) {
    return (
      <p class="quiet whole-line">
        <strong>“{button}” has to wait.</strong> <Worded text={outlook.whyNot} />
      </p>
    );
  }
  return (
    <LinkButton
      href={to.manage(task.slug, `/phases/${outlook.name}/${action}`)}
      look={small ? "plain" : "primary"}
      small={small}
    >
      {button} now…
    </LinkButton>
  );
}
