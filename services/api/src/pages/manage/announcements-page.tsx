import { useCases } from "@goldrun/platform";
import {
  Button,
  Card,
  Checkbox,
  Confirm,
  Field,
  Form,
  Markdown,
  Section,
  TextArea,
  Time,
} from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

export const announcementsPage = page({
  path: "/tasks/:task/manage/announcements",
  guard: useCases.getOverview,
  async show(visit) {
    const { sendsMail } = await visit.call(useCases.getOverview, {});
    const { announcements } = await visit.call(useCases.listAnnouncements, {});
    const here = managing(visit, "/announcements");
    return (
      <ManageLayout
        task={await readTask(visit)}
        part="announcements"
        title="Announcements"
        lead="They stand on the task's page, where anyone can read them."
      >
        <Form action={here}>
          <Field name="title" label="Title" maxLength={200} />
          <TextArea name="text" label="Text" hint="Markdown." rows={6} />
          {sendsMail ? (
            <Checkbox
              name="mail"
              label="Also mail it to every admitted or waiting team"
              hint="Mail cannot be taken back."
              checked
            />
          ) : (
            <p class="hint">
              This site sends no mail. The teams' addresses are in <a href={managing(visit, "/exports")}>the exports</a>
              .
            </p>
          )}
          <Button>Post</Button>
        </Form>
        {announcements.length > 0 && (
          <Section title="Posted">
            {announcements.map(({ id, title, text, postedAt }) => (
              <Card title={title} level={3} actions={<Time at={postedAt} />}>
                <Markdown text={text} />
                <Confirm action={`${here}/${id}/remove`} label="Take down" confirm="Take it down" small>
                  <p>It leaves the task's page. The audit log keeps its text, and mail that was sent stays sent.</p>
                </Confirm>
              </Card>
            ))}
          </Section>
        )}
      </ManageLayout>
    );
  },
});

export const announcementForm = form({
  path: announcementsPage.path,
  guard: useCases.postAnnouncement,
  from: announcementsPage,
  async submit(visit) {
    const { mailed } = await visit.call(useCases.postAnnouncement, { mail: false, ...visit.fields });
    return redirect(managing(visit, "/announcements"), mailed ? "Posted, and the mail is on its way." : "Posted.");
  },
});

export const announcementRemovalForm = form({
  path: "/tasks/:task/manage/announcements/:announcement/remove",
  guard: useCases.removeAnnouncement,
  from: announcementsPage,
  async submit(visit) {
    await visit.call(useCases.removeAnnouncement, {});
    return redirect(managing(visit, "/announcements"), "The announcement was taken down.");
  },
});
