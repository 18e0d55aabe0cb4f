// The panel that shows a word's derivations, or what stands in its way.

import { ask, byId, counted, el, prose, show } from "./common/page.js";
import { recalled, remember } from "./common/views.js";

const panel = byId("why");
let current = recalled("word");
let opener;

export const wordButton = (word) => el("button", { class: "word", dir: "auto", click: (event) => choose(word, event.currentTarget) }, word);

// On a phone the panel is a sheet, which opens only for a word that was chosen.
function choose(word, button) {
  if (!panel.contains(button)) opener = button;
  panel.parentElement.classList.add("is-open");
  opener?.scrollIntoView({ block: "nearest" });
  explain(word);
}

function close() {
  panel.parentElement.classList.remove("is-open");
  opener?.focus();
}

export async function explain(word) {
  const hadFocus = panel.contains(document.activeElement);
  current = word;
  remember({ word });
  await show(panel, ask("why", { word }), draw);
  if (hadFocus) panel.focus();
}

export const refresh = () => current && explain(current);

byId("close").addEventListener("click", close);
panel.parentElement.addEventListener("keydown", ({ key }) => key === "Escape" && close());

function draw({ word, derivations, explanations, gave_up }) {
  const verdict = derivations.length ? counted(derivations.length, "analysis", "analyses") : "no analysis in the grammar";
  return [
    el("h2", {}, el("bdi", { class: "form" }, word), el("span", { class: "hint" }, ` has ${verdict}`)),
    derivations.map(derivation),
    explanations.map(explanation),
    gave_up && el("p", { class: "hint" }, "The search was cut short, so there may be a better explanation."),
  ];
}

const heading = ({ segmentation, gloss }) =>
  gloss && el("h3", {}, el("span", { class: "form" }, segmentation), el("span", { class: "gloss" }, gloss));

function derivation(found) {
  const steps = found.steps.map(({ kind, name, gloss, text, result, place }) =>
    el("li", {},
      el("span", { class: "form" }, result),
      el("span", {}, kind === "rule" ? `rule ${name}: ` : `${name} ${gloss}: `, el("code", {}, text)),
      el("span", { class: "place" }, place)));
  return el("article", {}, heading(found), el("ol", { class: "steps" }, steps));
}

function explanation(found) {
  const obstacles = found.obstacles.map(({ kind, cause, sources }) => [
    el("p", { class: "cause" }, el("span", { class: "badge fault" }, kind), " ", prose(cause), "."),
    sources.map(({ place, text }) => el("p", { class: "source" }, el("span", { class: "place" }, place), el("code", {}, text))),
  ]);
  const instead = found.instead.map(({ word, gloss }) => el("li", {}, wordButton(word), " ", el("span", { class: "gloss" }, gloss)));
  return el("article", {}, heading(found), obstacles,
    instead.length > 0 && [el("h4", {}, "The grammar has"), el("ul", { class: "instead" }, instead)]);
}
