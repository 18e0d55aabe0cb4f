// The templates as slot diagrams, and the morphs of the chosen slot.

import { ask, byId, counted, el, headerRow, prose, scrolling, show } from "./page.js";
import { openParadigm } from "./paradigm.js";

let chosen;

export function refresh() {
  show(byId("diagram"), ask("template"), ({ templates, rules }) => [
    templates.map(({ name, positions }) => [
      el("h2", {}, name || "Template"),
      el("ol", { class: "slots" }, positions.map((position) => el("li", {}, slotButton(name, position)))),
    ]),
    el("p", { class: "hint" }, "A dashed slot is optional. Slots with the same label agree in that feature."),
    rules.length > 0 && el("details", {}, el("summary", {}, counted(rules.length, "rule")), rules.map(rule)),
  ]);
  if (chosen) listMorphs();
}

const rule = ({ name, lines, place }) =>
  el("p", { class: "source" }, el("span", {}, `${name} `, el("span", { class: "place" }, place)), lines.map((line) => el("code", {}, line)));

function slotButton(template, { slot, optional, times, morphs, agrees, conditions }) {
  const choose = (event) => {
    for (const other of document.querySelectorAll(".slot")) other.ariaPressed = other === event.currentTarget;
    chosen = { slot, template };
    byId("search").value = "";
    listMorphs();
  };
  const look = ["slot", optional && "optional", slot === "ROOT" && "root"].filter(Boolean).join(" ");
  return el("button", { class: look, "aria-pressed": chosen?.slot === slot && chosen.template === template, click: choose },
    el("strong", {}, optional ? `(${slot})` : slot, times > 1 && ` ×${times}`),
    el("span", { class: "hint" }, counted(morphs, slot.startsWith("ROOT") ? "root" : "morph")),
    conditions.map((condition) => el("span", { class: "hint" }, prose(condition))),
    el("span", {}, agrees.map((feature) => el("span", { class: "badge" }, feature))));
}

function listMorphs() {
  byId("slot").hidden = false;
  byId("slot-name").textContent = chosen.slot;
  show(byId("morphs"), ask("morphs", { ...chosen, search: byId("search").value }), ({ total, morphs }) => [
    scrolling("Morphs", el("table", {}, headerRow(["Form", "Gloss", "Class", "Features", "Source"]), morphs.map(row))),
    total > morphs.length && el("p", { class: "hint" }, `These are the first ${morphs.length} of ${total}. Search for others.`),
  ]);
}

function row({ forms, gloss, is_root, classes, remarks, place }) {
  const form = is_root ? el("button", { class: "word", click: () => openParadigm(forms[0]) }, forms[0]) : forms.join(", ");
  return el("tr", {}, el("td", { class: "form" }, form), el("td", {}, gloss), el("td", {}, classes.join(", ")),
    el("td", {}, prose(remarks.join(", "))), el("td", { class: "place" }, place));
}

byId("search").addEventListener("input", listMorphs);
