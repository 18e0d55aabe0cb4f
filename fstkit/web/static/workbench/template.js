// The templates as slot diagrams, and the morphs of the chosen slot or of a search.

import { ask, byId, counted, el, headerRow, prose, scrolling, show } from "./common/page.js";
import { recalled, remember } from "./common/views.js";
import { openParadigm } from "./paradigm.js";

const search = byId("search");
let chosen = { slot: recalled("slot"), template: recalled("template") };

export function refresh() {
  show(byId("diagram"), ask("template"), ({ templates, rules, depth, varieties, variety }) => [
    varieties.length > 0 && varietyNote(varieties, variety),
    templates.map(diagram),
    el("p", { class: "hint" }, "A dashed slot is optional. Slots with the same label agree in that feature.",
      templates.some(({ entered_from }) => entered_from.length) &&
        ` A morph that leads to a template makes the word so far its ROOT, up to ${counted(depth, "time")} in a word.`),
    rules.length > 0 && el("details", {}, el("summary", {}, counted(rules.length, "rule")), rules.map(rule)),
  ]);
  listMorphs();
}

const varietyNote = (varieties, variety) =>
  el("p", { class: "hint" }, prose(
    `This is ${variety ? `the variety \`${variety}\`` : "the grammar without a variety"}. ` +
    `Its varieties are ${varieties.map((name) => `\`${name}\``).join(", ")}; choose one with \`fstkit serve --variety NAME\`.`));

const diagram = ({ name, positions, entered_from }) => [
  el("h2", {}, name || "Template", entered_from.length > 0 && el("span", { class: "hint" }, ` also entered from ${entered_from.join(", ")}`)),
  el("ol", { class: "slots" }, positions.map((position) => el("li", {}, slotButton(name, position)))),
];

const rule = ({ name, lines, place }) =>
  el("p", { class: "source" }, el("span", {}, `${name} `, el("span", { class: "place" }, place)), lines.map((line) => el("code", {}, line)));

function choose(slot, template, button) {
  for (const other of document.querySelectorAll(".slot")) other.ariaPressed = other === button;
  chosen = { slot, template };
  listMorphs();
}

function slotButton(template, { slot, optional, times, morphs, pieces, agrees, conditions, leads_to }) {
  const click = ({ currentTarget }) => {
    search.value = "";
    choose(slot, template, currentTarget);
  };
  const look = ["slot", optional && "optional", slot === "ROOT" && "root"].filter(Boolean).join(" ");
  return el("button", { class: look, "aria-pressed": chosen.slot === slot && chosen.template === template, click },
    el("strong", {}, optional ? `(${slot})` : slot, times > 1 && ` ×${times}`),
    (morphs > pieces || !pieces) && el("span", { class: "hint" }, counted(morphs - pieces, slot.startsWith("ROOT") ? "root" : "morph")),
    pieces > 0 && el("span", { class: "hint" }, counted(pieces, "piece of a root", "pieces of roots")),
    conditions.map((condition) => el("span", { class: "hint" }, prose(condition))),
    leads_to.length > 0 && el("span", { class: "leads" }, `leads to ${leads_to.join(", ")}`),
    el("span", {}, agrees.map((feature) => el("span", { class: "badge" }, feature))));
}

function listMorphs() {
  const wanted = search.value.trim();
  remember({ ...chosen, search: wanted });
  byId("slot-name").textContent = wanted ? "In all slots" : chosen.slot;
  const question = wanted ? ask("morphs", { search: wanted }) : chosen.slot ? ask("morphs", chosen) : Promise.resolve({ morphs: [] });
  show(byId("morphs"), question, ({ total, morphs }) => {
    if (!morphs.length) return el("p", { class: "hint" }, wanted ? `No morph or root has “${wanted}” in its form or gloss.` : "Choose a slot to list its morphs.");
    return [
      scrolling("Morphs", el("table", {}, headerRow(["Form", "Gloss", "Slot", "Class", "Features", "Source"]), morphs.map(row))),
      total > morphs.length && el("p", { class: "hint" }, `These are the first ${morphs.length} of ${total}. Search for others.`),
    ];
  });
}

function row({ forms, gloss, slot, is_root, classes, remarks, place }) {
  const form = is_root ? el("button", { class: "word", click: () => openParadigm(forms[0]) }, forms[0]) : forms.join(", ");
  return el("tr", {}, el("td", { class: "form" }, form), el("td", {}, gloss), el("td", {}, slot), el("td", {}, classes.join(", ")),
    el("td", {}, prose(remarks.join(", "))), el("td", { class: "place" }, place));
}

search.value = recalled("search");
search.addEventListener("input", () => choose("", ""));
