// The steps so far, any of which can be undone.

import { ask, byId, counted, el, headerRow, prose, scrolling, show } from "./common/page.js";
import { currentView } from "./common/views.js";
import { goToWord } from "./concordance.js";
import { change, failed, notify, tab } from "./desk.js";

export function refresh() {
  if (currentView() !== "history") return;
  show(byId("history"), ask("history", { tab }), ({ total, steps }) => [
    steps.length ? scrolling("History", el("table", {}, headerRow(["Step", "Where", "Made in", ""]), steps.map(row))) : el("p", { class: "hint" }, "Nothing has been edited yet."),
    total > steps.length && el("p", { class: "hint" }, `These are the last ${steps.length} of ${total} steps. Undoing goes back further.`),
  ]);
}

async function undo(step) {
  const answer = await change("undo", { step });
  if (!failed(answer) && answer.step) notify(`Undone: ${answer.step.label}`);
  byId("history-tab").focus();
}

const row = ({ number, label, words, place, author, is_undone }) =>
  el("tr", { class: is_undone ? "is-undone" : undefined },
    el("td", { class: "label" }, prose(label)),
    el("td", {}, el("button", { class: "button", click: () => goToWord(...place) }, `sentence ${place[0] + 1}`), words > 1 && el("span", { class: "hint" }, ` ${counted(words, "word")}`)),
    el("td", { class: "hint" }, author),
    el("td", {}, is_undone ? el("span", { class: "hint" }, "undone") : el("button", { class: "button", click: () => undo(number) }, "Undo")));

byId("history").addEventListener("shown", refresh);
