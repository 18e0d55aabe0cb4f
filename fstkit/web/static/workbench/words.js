// Typing a word or a text: aligned glosses, and completions for the word at the caret.

import { completing } from "./common/completions.js";
import { alignedMorphs, copyAsTables, directionOf, glossLines } from "./common/interlinear.js";
import { ask, byId, el, show } from "./common/page.js";
import { recalled, remember } from "./common/views.js";
import { explain, wordButton } from "./why.js";

const SHOWN_ANALYSES = 2;
// A longer text is kept with the tab, and not in the address.
const LONGEST_IN_ADDRESS = 2000;
const text = byId("text");
let pause;

export function refresh() {
  return show(byId("glossed"), ask("analyze", {}, { text: text.value }), ({ lines }) => {
    if (lines.length === 1 && lines[0].length === 1) explain(lines[0][0].word);
    return lines.map((line) => el("div", { class: "line", dir: directionOf(line[0]?.word ?? "") }, line.map(column)));
  });
}

function column({ word, analyses }) {
  if (!analyses.length && !/[\p{L}\p{M}]/u.test(word)) return el("div", { class: "column" }, el("span", { class: "word" }, word));
  const more = analyses.slice(SHOWN_ANALYSES);
  return el("div", { class: analyses.length ? "column" : "column unknown" },
    wordButton(word),
    analyses.slice(0, SHOWN_ANALYSES).map(aligned),
    !analyses.length && el("span", { class: "badge fault" }, "no analysis"),
    more.length > 0 && el("details", {}, el("summary", {}, `${more.length} more`), more.map(aligned)));
}

function aligned({ aligned, origin, confidence }) {
  const label = confidence === null ? origin : `${origin} ${Math.round(100 * confidence)}%`;
  return el("div", { class: "analysis" }, alignedMorphs(aligned), el("span", { class: `badge from-${origin}` }, label));
}

async function findCompletions(start) {
  const { completions = [] } = start ? await ask("complete", { start, limit: 6 }) : {};
  return completions.map((found) => ({
    text: found.text,
    label: [el("span", { class: "form" }, found.text, !found.is_word && "…"), " ", el("span", { class: "gloss" }, found.gloss)],
  }));
}

const completions = completing(text, byId("completions"), { boundary: /\s/, find: findCompletions });

text.value = recalled("text") || (sessionStorage.getItem("text") ?? "");
text.addEventListener("input", ({ inputType }) => {
  const isShort = text.value.length <= LONGEST_IN_ADDRESS;
  remember({ text: isShort ? text.value : "" });
  sessionStorage.setItem("text", isShort ? "" : text.value);
  clearTimeout(pause);
  pause = setTimeout(() => {
    if (inputType !== "insertFromPaste") completions.offer();
    refresh();
  }, 120);
});
text.addEventListener("blur", completions.hide);

copyAsTables(byId("glossed"), (selected) => selected(byId("glossed"), ".line").map((line) => glossLines(selected(line, ".column"))));
