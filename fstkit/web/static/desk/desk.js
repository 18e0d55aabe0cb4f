// What the views share: this tab's name, its changes to the text, and short notices.

import { ask, byId, fill, prose } from "./common/page.js";

// The server keeps each tab's undoing apart by this name. A reload keeps it, and a copy of the tab gets its own.
export const tab = sessionStorage.getItem("tab") ?? String(Math.random());
sessionStorage.removeItem("tab");
addEventListener("pagehide", () => sessionStorage.setItem("tab", tab));

let queue = Promise.resolve();
let pending = 0;
let fading;

export const isChanging = () => pending > 0;
export const settled = () => queue;

// Send a change after those before it. When none is left, the document gets a `changed` event.
export function change(path, query = {}, body = {}) {
  pending += 1;
  queue = queue.then(async () => {
    const answer = await ask(path, { tab, ...query }, body);
    pending -= 1;
    if (!pending) document.dispatchEvent(new Event("changed"));
    return answer;
  });
  return queue;
}

let waiting;

// Run a command. While one awaits the server, later ones wait their turn, so that none acts on the wrong word.
export function inTurn(command) {
  const result = waiting ? waiting.then(command) : command();
  if (!(result instanceof Promise)) return;
  const turn = (waiting = result.finally(() => waiting === turn && (waiting = undefined)));
  return turn;
}

export function notify(text, { isFault = false } = {}) {
  clearTimeout(fading);
  fill(byId("notice"), prose(text)).classList.toggle("fault", isFault);
  fading = setTimeout(() => fill(byId("notice")).classList.remove("fault"), isFault ? 12000 : 4000);
}

// Tell of an answer's problems, and say whether it had any.
export function failed({ problems }) {
  if (problems) notify(problems.map(({ cause, remedy }) => `${cause.replace(/\.?$/, ".")} ${remedy}`).join(" "), { isFault: true });
  return Boolean(problems);
}

// Pair morphs with their glosses. Each joiner is a pair of its own, and lines that differ in length stay whole.
export function morphPairs({ segmentation, gloss }) {
  const [morphs, glosses] = [segmentation, gloss].map((line) => line.split(/([-=])/));
  return morphs.length === glosses.length ? morphs.map((morph, at) => [morph, glosses[at]]) : [[segmentation, gloss]];
}

addEventListener("beforeunload", (event) => isChanging() && event.preventDefault());
