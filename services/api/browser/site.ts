// Every page works without this script. It only makes them quicker to use.
import { enhance } from "./content.ts";
import { countDown } from "./times.ts";
import { sendFilesInPlace, takeDroppedFile } from "./uploading.ts";

enhance();
setInterval(countDown, 10_000);
document.addEventListener("submit", sendFilesInPlace);
for (const type of ["dragover", "dragleave", "drop"] as const) document.addEventListener(type, takeDroppedFile);
