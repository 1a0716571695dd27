import { useCases } from "@goldrun/platform";
import { to } from "../addresses.ts";
import { Empty, Section, TableView, timeCell } from "../components/index.ts";
import { page } from "../framework/page.ts";
import { TeamsLayout } from "./managed-parts.tsx";
import { AgreementText } from "./team-parts.tsx";

export const agreementsPage = page({
  path: "/tasks/:task/manage/agreements",
  guard: useCases.listAgreements,
  async show(visit) {
    const { agreements } = await visit.call(useCases.listAgreements);
    const { teams } = await visit.call(useCases.listTeams);
    const task = await visit.call(useCases.getTask);
    const isCurrent = (version: string): boolean => version === task.agreement?.version;
    const columns = [
      { header: "Team", namesRow: true },
      ...["Accepted by", "Address", "When"].map((header) => ({ header })),
    ];
    const versions = agreements.sort((one, other) => +isCurrent(other.version) - +isCurrent(one.version));
    return (
      <TeamsLayout
        task={task}
        title="Accepted agreements"
        lead="Each version that a team has accepted, with who and when."
      >
        {versions.length === 0 && (
          <Empty
            title={task.agreement ? "No team has accepted the data agreement yet" : "This task has no data agreement"}
          >
            <a href={to.manage(task.slug, "/setup/registration")}>{task.agreement ? "Read or change it" : "Add one"}</a>
          </Empty>
        )}
        {versions.map(({ version, text }) => {
          const title = `${isCurrent(version) ? "The current version" : "An earlier version"}, ${version.slice(0, 8)}`;
          const rows = teams.flatMap((team) =>
            team.acceptances
              .filter((accepted) => accepted.version === version)
              .map(({ name, email, at }) => ({ cells: [team.name, name, email, timeCell(at)] })),
          );
          const empty = "The teams that accepted it have since been given up.";
          return (
            <Section title={title}>
              <AgreementText text={text} label={`Text of version ${version.slice(0, 8)}`} />
              <TableView table={{ caption: title, columns, rows, empty }} hideCaption />
            </Section>
          );
        })}
      </TeamsLayout>
    );
  },
});
