import { zipSync } from "fflate";

/** A repository's own files can outweigh the task many times over. */
const isHidden = (path: string): boolean => /\/\./.test(path);

async function zipOf(files: File[]): Promise<File> {
  const entries: Record<string, Uint8Array> = Object.create(null);
  for (const file of files) entries[file.webkitRelativePath] = new Uint8Array(await file.arrayBuffer());
  const name = `${files[0]?.webkitRelativePath.split("/")[0]}.zip`;
  return new File([zipSync(entries, { level: 1 }) as BlobPart], name);
}

/** A form cannot send a folder, so the one that is picked is zipped here and put in the form's file field. */
export function offerFolderPickers(): void {
  for (const block of document.querySelectorAll<HTMLElement>("[data-folder-picker][hidden]")) {
    const [picker, status] = [block.querySelector("input"), block.querySelector("[role=status]")];
    const field = picker?.form?.querySelector<HTMLInputElement>("input[name=file]");
    if (!picker || !status || !field) continue;
    block.hidden = false;
    picker.webkitdirectory = true;
    picker.addEventListener("change", async () => {
      const files = [...(picker.files ?? [])].filter((file) => !isHidden(file.webkitRelativePath));
      field.value = "";
      status.textContent = files.length > 0 ? "Packing the folder…" : "That folder has no files.";
      if (files.length === 0) return;
      try {
        const chosen = new DataTransfer();
        chosen.items.add(await zipOf(files));
        field.files = chosen.files;
        status.textContent = `Packed as ${field.files[0]?.name}, and ready to send.`;
      } catch {
        status.textContent = "The browser could not pack this folder. Zip it yourself, and choose the zip below.";
      }
    });
  }
}
