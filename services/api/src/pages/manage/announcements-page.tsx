import { useCases } from "@goldrun/platform";
import { Button, Checkbox, Confirm, Empty, Field, Form, Section, TextArea } from "../components/index.ts";
import { form, page, redirect } from "../framework/page.ts";
import { Announcement } from "../tasks/announcement.tsx";
import { ManageLayout, managing, readTask } from "./manage-layout.tsx";

export const announcementsPage = page({
  path: "/tasks/:task/manage/announcements",
  guard: useCases.getTaskSource,
  async show(visit) {
    await visit.call(useCases.getTaskSource, {});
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
          {visit.sendsMail ? (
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
        <Section title="Posted">
          {announcements.length === 0 && <Empty title="Nothing is posted yet" />}
          {announcements.map((announcement) => (
            <Announcement {...announcement}>
              <Confirm action={`${here}/${announcement.id}/remove`} label="Take down" confirm="Take it down" small>
                <p>It leaves the task's page. The audit log keeps its text, and mail that was sent stays sent.</p>
              </Confirm>
            </Announcement>
          ))}
        </Section>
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
