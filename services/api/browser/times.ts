import { spellTimeLeft, timeSpeller } from "../src/pages/components/time-wording.ts";

const [local, exactlyLocal] = [timeSpeller(undefined, false), timeSpeller(undefined, true)];
const ends = new WeakMap<Element, number>();

export function showLocalTimes(): void {
  for (const time of document.querySelectorAll("time")) {
    time.title ||= time.textContent;
    time.textContent = ("seconds" in time.dataset ? exactlyLocal : local)(new Date(time.dateTime));
  }
}

export function countDown(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-left]")) {
    const end = ends.get(element) ?? Date.now() + Number(element.dataset.left);
    ends.set(element, end);
    element.textContent = spellTimeLeft(end - Date.now());
  }
}
