// The panel for the chosen word: its suggestions, and the fields in which it is retyped.

import { completing } from "./common/completions.js";
import { alignedMorphs } from "./common/interlinear.js";
import { ask, byId, el, fill, problemList } from "./common/page.js";
import { advance, edit, take, withPunctuation } from "./commands.js";
import { inTurn, morphPairs, settled } from "./desk.js";
import { chosenWord, moveTo, place, shownReading } from "./text.js";

const BOUNDARY = /[-=]/;
const UNKNOWN = /(?<![^-=.])(xx|\*\*\*)(?![^-=.])/;
const form = byId("retype");
const morphs = byId("segmentation");
const gloss = byId("gloss");
let choices = [];
let shownFor;
// The segmentation that the gloss field was filled in for, and whether the linguist has typed in it since.
let glossedMorphs;
let isGlossTyped;

export const choose = (index) => choices[index] && take(choices[index]);

function drawChoices(suggestions) {
  choices = suggestions;
  fill(byId("choices"), choices.map((choice, index) =>
    el("li", {}, el("button", { tabindex: -1, click: () => choose(index) },
      el("kbd", {}, String(index + 1)),
      alignedMorphs(morphPairs(choice)),
      el("span", { class: "hint" }, choice.is_whole ? `${Math.round(100 * choice.confidence)}%` : "new stem")))));
}

function fillFields(reading) {
  morphs.value = glossedMorphs = reading.segmentation;
  gloss.value = reading.gloss;
  isGlossTyped = false;
}

async function follow() {
  const word = chosenWord() ?? { form: "", state: "open", segmentation: "", gloss: "", suggestions: [] };
  const here = JSON.stringify([place, word.form]);
  // What the linguist is typing outlasts new suggestions.
  if (here === shownFor && [morphs, gloss].includes(document.activeElement)) return;
  if (here !== shownFor) fill(byId("refusal"));
  shownFor = here;
  fill(byId("chosen"), word.form);
  fill(byId("standing"), word.state === "checked" ? "glossed by you" : "not yet checked");
  fillFields(shownReading(word));
  drawChoices(word.suggestions);
  if (word.state !== "checked") return;
  const { suggestions = [] } = await ask("suggestions", place);
  if (chosenWord() === word) drawChoices(suggestions);
}

// Select what is likeliest to need typing: an unknown stem, or else the one morph on which the suggestions differ.
function focusGloss() {
  const cells = gloss.value.split(BOUNDARY);
  const rivals = choices.filter(({ segmentation }) => segmentation === morphs.value).slice(0, 3).map((choice) => choice.gloss.split(BOUNDARY));
  const disputed = [...cells.keys()].filter((at) => rivals.some((rival) => rival[at] !== cells[at]));
  const unknown = UNKNOWN.exec(gloss.value);
  gloss.focus();
  if (unknown) {
    gloss.setSelectionRange(unknown.index, unknown.index + unknown[0].length);
  } else if (disputed.length === 1 && chosenWord()?.state === "open") {
    const end = cells.slice(0, disputed[0] + 1).join("-").length;
    gloss.setSelectionRange(end - cells[disputed[0]].length, end);
  } else {
    gloss.select();
  }
}

export function retypeGloss(reading) {
  if (reading) fillFields(reading);
  focusGloss();
}

export function retypeMorphs() {
  morphs.value ||= chosenWord()?.form ?? "";
  morphs.focus();
  morphs.select();
}

// Offer glosses for the morphs as they are now typed, unless the linguist has begun on the gloss.
async function reglossMorphs() {
  const segmentation = morphs.value;
  if (segmentation === glossedMorphs) return;
  glossedMorphs = segmentation;
  if (!isGlossTyped) gloss.value = "";
  const asked = shownFor;
  const { suggestions = [] } = await ask("suggestions", { ...place, segmentation });
  if (asked !== shownFor || segmentation !== morphs.value || isGlossTyped) return;
  drawChoices(suggestions);
  gloss.value = suggestions[0]?.gloss ?? "";
  if (document.activeElement === gloss) focusGloss();
}

async function submit() {
  if (!chosenWord()) return;
  if (UNKNOWN.test(gloss.value) || !gloss.value.trim()) return focusGloss();
  const typed = { segmentation: morphs.value.trim(), gloss: gloss.value.trim() };
  const { sentence, word } = place;
  const isOffered = [chosenWord(), ...choices].some((one) => one.segmentation === typed.segmentation && one.gloss === typed.gloss);
  const answer = edit(withPunctuation(new Map([[word, typed]])), { typed: !isOffered });
  document.activeElement.blur();
  const moving = inTurn(advance);
  const { problems } = await answer;
  if (!problems) return;
  // Come back with what was typed, so that it can be mended.
  await Promise.all([moving, settled()]);
  await moveTo(sentence, word);
  retypeGloss(typed);
  isGlossTyped = true;
  fill(byId("refusal"), problemList(problems));
}

function offering(field, list, line, describe) {
  async function find(start) {
    const at = field.value.slice(0, field.selectionStart).split(BOUNDARY).length - 1;
    const morph = line === "gloss" ? morphs.value.split(BOUNDARY)[at] ?? "" : "";
    const { completions = [] } = start || morph ? await ask("complete", { line, start, morph }) : {};
    return completions.map(describe).filter(({ text }) => text !== start);
  }
  const completions = completing(field, list, { boundary: BOUNDARY, find });
  field.addEventListener("input", completions.offer);
  field.addEventListener("blur", completions.hide);
  field.addEventListener("keydown", ({ key }) => key === "ArrowDown" && completions.offer());
}

const label = (form, meaning) => [el("span", { class: "form" }, form), " ", el("span", { class: "gloss" }, meaning)];
offering(morphs, byId("morph-completions"), "segmentation", ([morph, meaning]) => ({ text: morph, label: label(morph, meaning) }));
offering(gloss, byId("gloss-completions"), "gloss", ([morph, meaning]) => ({ text: meaning, label: [meaning, " ", el("span", { class: "form hint" }, morph)] }));

document.addEventListener("moved", follow);
document.addEventListener("retype", ({ detail }) => retypeGloss(detail));
morphs.addEventListener("input", reglossMorphs);
gloss.addEventListener("input", () => (isGlossTyped = true));
gloss.addEventListener("keydown", ({ key }) => (isGlossTyped ||= !["Enter", "Tab", "Shift"].includes(key)));
morphs.addEventListener("keydown", (event) => {
  if (event.isComposing || event.shiftKey || !["Enter", "Tab"].includes(event.key)) return;
  event.preventDefault();
  focusGloss();
});
form.addEventListener("submit", (event) => (event.preventDefault(), submit()));
