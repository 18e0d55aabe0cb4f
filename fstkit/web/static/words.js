// Typing a word or a text: aligned glosses, and completions for the word at the caret.

import { ask, byId, el, fill, show } from "./page.js";
import { explain, wordButton } from "./why.js";

const SHOWN_ANALYSES = 2;
const text = byId("text");
const list = byId("completions");
let pause;

export function refresh() {
  return show(byId("glossed"), ask("analyze", {}, { text: text.value }), ({ lines }) => {
    if (lines.length === 1 && lines[0].length === 1) explain(lines[0][0].word);
    return lines.map((line) => el("div", { class: "line" }, line.map(column)));
  });
}

function column({ word, analyses }) {
  const more = analyses.slice(SHOWN_ANALYSES);
  return el("div", { class: analyses.length ? "column" : "column unknown" },
    wordButton(word),
    analyses.slice(0, SHOWN_ANALYSES).map(aligned),
    !analyses.length && el("span", { class: "badge fault" }, "no analysis"),
    more.length > 0 && el("details", {}, el("summary", {}, `${more.length} more`), more.map(aligned)));
}

function aligned({ aligned, origin, confidence }) {
  const morphs = aligned.map(([form, gloss]) =>
    el("span", { class: "morph" }, el("span", { class: "form" }, form), el("span", { class: "gloss" }, gloss)));
  const label = confidence === null ? origin : `${origin} ${Math.round(100 * confidence)}%`;
  return el("div", { class: "analysis" }, morphs, el("span", { class: `badge from-${origin}` }, label));
}

const typedWord = () => text.value.slice(0, text.selectionStart).split(/\s/).at(-1);

function offer() {
  const start = typedWord();
  const isAtEnd = !text.value.charAt(text.selectionStart).trim();
  text.removeAttribute("aria-activedescendant");
  const question = start && isAtEnd ? ask("complete", { start, limit: 6 }) : {};
  show(list, Promise.resolve(question).then(({ completions = [] }) => ({ completions })), ({ completions }) =>
    completions.map((found, index) =>
      el("li", { role: "option", id: `option-${index}`, "aria-selected": false, click: () => take(found.text) },
        el("span", { class: "form" }, found.text, !found.is_word && "…"), " ", el("span", { class: "gloss" }, found.gloss))));
}

function take(completed) {
  text.setRangeText(completed, text.selectionStart - typedWord().length, text.selectionStart, "end");
  text.focus();
  offer();
  refresh();
}

text.addEventListener("input", () => {
  clearTimeout(pause);
  fill(list);
  pause = setTimeout(() => (offer(), refresh()), 120);
});

text.addEventListener("keydown", (event) => {
  const options = [...list.children];
  const chosen = options.findIndex((option) => option.ariaSelected === "true");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !options.length) return;
  if (event.key === "Escape") {
    fill(list);
  } else if (event.key === "Enter" && chosen >= 0) {
    event.preventDefault();
    options[chosen].click();
  } else if (step && (step > 0 || chosen >= 0)) {
    event.preventDefault();
    const next = Math.min(chosen + step, options.length - 1);
    options.forEach((option, index) => (option.ariaSelected = index === next));
    text.setAttribute("aria-activedescendant", options[next]?.id ?? "");
  }
});
