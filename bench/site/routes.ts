import * as listed from "../../services/api/src/pages/pages.ts";

export const pageRoutes = Object.values(listed).flatMap((route) => ("show" in route ? route.path : []));

/** Of reads, in REST and pages. An organizer makes the others. */
export const isForMembers = (route: string): boolean =>
  /:task\/team$|^\/tasks\/:task\/runs$|:subtask\/upload$/.test(route);
