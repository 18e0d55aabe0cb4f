// Every use of a morph or a gloss, and a change to all of them, which is shown before it is made.

import { alignedMorphs, directionOf } from "./common/interlinear.js";
import { ask, byId, counted, el, fill, headerRow, scrolling, show } from "./common/page.js";
import { currentView, openView, recalled, remember } from "./common/views.js";
import { change, failed, morphPairs, notify, settled } from "./desk.js";
import { chosenWord, moveTo, shownReading } from "./text.js";

const form = byId("query");
const fields = form.elements;
const button = byId("change");
const query = () => Object.fromEntries(new FormData(form));
let start = 0;
let pause;
// What the table shows, which is all that the button may change; and the words that were unticked in it.
let preview;
const spared = new Map();

export function goToWord(sentence, word) {
  openView("text");
  return moveTo(sentence, word);
}

// Open the view on the chosen word's longest morph, with its other morphs a key away.
export function findChosen() {
  const word = chosenWord();
  if (!word) return;
  const pairs = morphPairs(shownReading(word)).filter((_, at) => at % 2 === 0);
  const [morph, gloss] = pairs.toSorted((a, b) => b[0].length - a[0].length)[0];
  fill(byId("of-word"), pairs.length > 1 && [el("li", { class: "hint" }, el("bdi", {}, word.form), " has"), pairs.map((pair) => el("li", {}, pairButton(pair)))]);
  seek(morph || (gloss ? "" : word.form), morph ? "" : gloss);
  openView("concordance");
  fields.morph.focus();
  fields.morph.select();
}

function seek(morph, gloss) {
  form.reset();
  [fields.morph.value, fields.gloss.value] = [morph, gloss];
  startAfresh();
}

function startAfresh() {
  start = 0;
  spared.clear();
  preview = undefined;
  drawButton();
  clearTimeout(pause);
  pause = setTimeout(refresh, 150);
}

const pairButton = ([morph, gloss], count) =>
  el("button", { class: "button", click: () => (seek(morph, gloss), fields.new_gloss.focus()) },
    el("span", { class: "form" }, morph), " ", el("bdi", {}, gloss), count && el("span", { class: "hint" }, ` ${count.toLocaleString("en")}`));

export async function refresh() {
  if (currentView() !== "concordance") return;
  const asked = query();
  remember({ morph: asked.morph, gloss: asked.gloss });
  await settled();
  await show(byId("uses"), ask("concordance", { ...asked, start }), (answer) => {
    if (JSON.stringify(asked) === JSON.stringify(query())) preview = { ...asked, revision: answer.revision, changes: answer.changes };
    if (!asked.morph.trim() && !asked.gloss.trim()) return el("p", { class: "hint" }, "Type a morph, a gloss or both. A gloss may be part of one, as PL is of 1.PL.");
    return answer.total ? drawUses(answer) : el("p", { class: "hint" }, "No word of the text has this. Suggestions that you have not accepted are not searched.");
  });
  drawButton();
}

function drawButton() {
  const count = preview ? preview.changes - spared.size : 0;
  button.disabled = count <= 0;
  fill(button, count > 0 ? `Change ${counted(count, "word")}` : "Change");
}

function drawUses({ total, page_size, changes, kinds, uses }) {
  const turn = (name, to) => el("button", { class: "button", click: () => ((start = to), refresh()) }, name);
  return [
    el("p", { class: "buttons" }, el("strong", {}, counted(total, "word")), kinds.map(([pair, count]) => pairButton(pair, count))),
    scrolling("Uses", el("table", {},
      headerRow(["Sentence", "In context", "Analysis", ...(changes ? ["Becomes"] : []), "Translation"]), uses.map((use) => row(use, changes)))),
    total > page_size && el("p", { class: "buttons" },
      start > 0 && turn("Earlier", Math.max(0, start - page_size)),
      el("span", { class: "hint" }, `${start + 1} to ${start + uses.length} of ${total.toLocaleString("en")}`),
      start + page_size < total && turn("Later", start + page_size)),
  ];
}

function row(use, changes) {
  const { sentence, word, left, right, after } = use;
  const key = `${sentence} ${word}`;
  const tick = ({ target }) => {
    if (target.checked) spared.delete(key);
    else spared.set(key, [sentence, word]);
    drawButton();
  };
  const box = el("input", { type: "checkbox", "aria-label": `Change ${use.form} in sentence ${sentence + 1}`, checked: spared.has(key) ? undefined : "", change: tick });
  return el("tr", {},
    el("td", { class: "place" }, String(sentence + 1)),
    el("td", { class: "context form", dir: directionOf(use.form) }, `${left} `, el("button", { class: "word", click: () => goToWord(sentence, word) }, use.form), ` ${right}`),
    el("td", {}, alignedMorphs(morphPairs(use)), use.confidence !== null && [" ", el("span", { class: "badge from-guesser" }, "guess")]),
    changes > 0 && el("td", {}, after && el("div", { class: "buttons" }, box, el("span", { class: "after" }, alignedMorphs(morphPairs(after))))),
    el("td", { class: "hint", dir: "auto" }, use.translation));
}

async function changeEverywhere() {
  const { changes, ...previewed } = preview;
  const answer = await change("change-everywhere", previewed, { spared: [...spared.values()] });
  if (failed(answer)) return refresh();
  notify(`Changed ${counted(answer.changed, "word")}.`);
  seek(previewed.morph && (previewed.new_morph || previewed.morph), previewed.gloss && (previewed.new_gloss || previewed.gloss));
  byId("concordance-tab").focus();
}

for (const name of ["morph", "gloss"]) fields[name].value = recalled(name);
form.addEventListener("input", startAfresh);
form.addEventListener("submit", (event) => event.preventDefault());
button.addEventListener("click", changeEverywhere);
byId("concordance").addEventListener("shown", refresh);
