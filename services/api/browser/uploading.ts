import { inBytes } from "../src/pages/components/wording.ts";
import { parsePage, showPage } from "./content.ts";

const FILE_FIELD = 'main input[type="file"][name="file"]';

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

function say(form: HTMLFormElement, ...content: HTMLElement[]): void {
  form.querySelector(".sending")?.remove();
  const status = element("div", { className: "sending" });
  status.append(...content);
  form.append(status);
}

const complain = (form: HTMLFormElement, textContent: string): void =>
  say(form, element("p", { className: "notice danger", role: "alert", textContent }));

// Not `form.action`, which a field of that name would hide.
const addressOf = (form: HTMLFormElement): string => new URL(form.getAttribute("action") ?? "", location.href).href;

/** Where the answer is the same form again, as after a check or a refusal, the file stays chosen. */
function showAnswer(form: HTMLFormElement, action: string, answer: XMLHttpRequest): void {
  const page = parsePage(answer.responseText);
  const [files, formName] = [form.querySelector<HTMLInputElement>(FILE_FIELD)?.files, new FormData(form).get("_form")];
  if (answer.responseURL !== action) {
    history.pushState(null, "", answer.responseURL);
    addEventListener("popstate", () => location.reload());
  }
  showPage(page);
  const again = [...document.querySelectorAll<HTMLInputElement>(FILE_FIELD)].find(
    (field) => field.form && new FormData(field.form).get("_form") === formName,
  );
  const wasTaken = answer.status < 400 && action === addressOf(form);
  // The zip of a picked folder would not hold what is corrected next.
  const wasPacked = form.querySelector<HTMLInputElement>("[data-folder-picker] input")?.files?.length;
  if (again && files && !wasTaken && !wasPacked) again.files = files;
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

function send(form: HTMLFormElement, button: HTMLButtonElement | null): void {
  const action = button?.hasAttribute("formaction") ? button.formAction : addressOf(form);
  const body = new FormData(form, button);
  const bar = element("progress", { ariaLabel: "Upload" });
  const words = element("p", { className: "quiet", role: "status", textContent: "Sending…" });
  const setBusy = (busy: boolean): void => {
    for (const each of form.querySelectorAll("button")) each.disabled = busy;
  };
  // Only XMLHttpRequest tells of an upload's progress.
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.upload.onload = () => {
    bar.removeAttribute("value");
    words.textContent = "Sent. Reading the file…";
  };
  request.onloadend = () => {
    setBusy(false);
    // A proxy's error page is not one of the site's.
    if (request.responseText.includes('id="main"')) return showAnswer(form, action, request);
    const cause =
      request.status === 413
        ? "The server refused a file this large."
        : "The site did not answer. It is safe to try again: the same file never counts twice.";
    complain(form, cause);
  };
  say(form, bar, words);
  setBusy(true);
  request.open("POST", action);
  request.send(body);
}

/** A browser refuses to read a file that was saved again after it was chosen, as one is after a check. */
const isReadable = (file: File): Promise<boolean> =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );

export async function sendFilesInPlace(event: SubmitEvent): Promise<void> {
  const form = event.target as HTMLFormElement;
  const field = form.querySelector<HTMLInputElement>(FILE_FIELD);
  const file = field?.files?.[0];
  if (!field || (!file && !field.required)) return;
  event.preventDefault();
  // A check skips the form's validation, but needs a file too.
  if (!file) return void field.reportValidity();
  const limit = Number(field.dataset.mostBytes);
  if (file.size > limit) {
    complain(
      form,
      `An upload may be at most ${inBytes(limit)}, and this is ${inBytes(file.size)}. A zip of it may fit.`,
    );
  } else if (await isReadable(file)) {
    send(form, event.submitter as HTMLButtonElement | null);
  } else {
    field.value = "";
    complain(form, `Nothing was sent: ${file.name} has changed or moved since you chose it. Choose it again.`);
  }
}

/** A file may be dropped anywhere on a page that has one place for it. Left to itself, the browser would open it. */
export function takeDroppedFile(event: DragEvent): void {
  const [field, another] = document.querySelectorAll<HTMLInputElement>(FILE_FIELD);
  if (!field?.form || another || field.multiple || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  field.classList.toggle("dropping", event.type === "dragover");
  if (event.type !== "drop") return;
  const { files, items } = event.dataTransfer;
  if (files.length > 1 || items[0]?.webkitGetAsEntry()?.isDirectory) {
    complain(field.form, "Drop one file. If the run is a folder, zip it first.");
  } else {
    field.files = files;
    field.form.querySelector(".sending")?.remove();
  }
}
