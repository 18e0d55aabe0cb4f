// A page of the text, and the place in it. The document gets a `moved` event when the chosen word may be another.

import { alignedMorphs, copyAsTables, directionOf, glossLines } from "./common/interlinear.js";
import { ask, byId, el, fill } from "./common/page.js";
import { recalled, remember } from "./common/views.js";
import { failed, isChanging, morphPairs, settled } from "./desk.js";

const WILD_GUESS = 0.2;
const list = byId("sentences");
const fromOne = (name) => Math.max(0, (parseInt(recalled(name)) || 1) - 1);
let sentences = [];
let latest;

export let total = 0;
export let place = { sentence: fromOne("sentence"), word: fromOne("word") };

export const sentenceAt = (index) => sentences[index - sentences[0]?.index];
export const chosenWord = () => sentenceAt(place.sentence)?.words[place.word];
export const pageEdges = () => [sentences[0].index, sentences.at(-1).index];
export const direction = (sentence) => directionOf(sentence.words.map(({ form }) => form).join(" "));

// What a word shows, and what accepting it would give it.
export const shownReading = (word) => (word.state === "checked" ? word : word.suggestions[0] ?? word);

// Fetch the page that has the chosen sentence, and say whether it came. Only the latest fetch counts.
export function load({ suggest = true } = {}) {
  const loading = settled().then(async () => {
    const sent = settled();
    const answer = await ask("page", { sentence: place.sentence, suggest });
    if (latest !== loading) return latest;
    if (failed(answer)) return false;
    if (isChanging() || sent !== settled()) return load(); // an edit of this tab has overtaken it
    ({ sentences, total } = answer);
    byId("choices").ariaBusy = suggest ? null : "true";
    return true;
  });
  return (latest = loading);
}

export async function refresh() {
  if (await load()) draw();
}

// Choose a word. This returns a promise only if its page has to be fetched.
export function moveTo(sentence, word) {
  const arrive = () => {
    place = { sentence, word };
    draw({ takeFocus: true });
  };
  sentence = Math.max(0, Math.min(sentence, total - 1));
  if (sentenceAt(sentence)) return arrive();
  const before = place;
  place = { sentence, word };
  return load().then((isLoaded) => (isLoaded ? arrive() : (place = before)));
}

// Settle on a word that exists and is no punctuation. A negative place counts from the sentence's end.
function settle() {
  const sentence = sentenceAt(place.sentence) ?? sentences.at(-1);
  const stops = [...sentence.words.keys()].filter((at) => sentence.words[at].state !== "punctuation");
  const word = place.word < 0 ? stops.at(-1) : stops.find((at) => at >= place.word) ?? stops.at(-1);
  place = { sentence: sentence.index, word: word ?? 0 };
}

const drawn = new Map();

export function draw({ takeFocus = false } = {}) {
  const hadFocus = list.contains(document.activeElement) || document.activeElement === document.body;
  settle();
  // A sentence that looks the same keeps its elements, and so any selection in it.
  const looks = sentences.map((sentence) => JSON.stringify([{ ...sentence, words: sentence.words.map(look) }]));
  const items = sentences.map((sentence, at) => drawn.get(looks[at]) ?? sentenceItem(sentence));
  for (const old of [...list.children]) if (!items.includes(old)) old.remove();
  items.forEach((item, at) => list.children[at] === item || list.insertBefore(item, list.children[at] ?? null));
  drawn.clear();
  looks.forEach((one, at) => drawn.set(one, items[at]));

  for (const old of list.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current"), (old.tabIndex = -1);
  const item = items[place.sentence - sentences[0].index];
  const current = item.querySelectorAll(".column")[place.word] ?? item;
  current.ariaCurrent = "true";
  current.tabIndex = 0;
  fill(byId("total"), total.toLocaleString("en"));
  if (document.activeElement !== byId("number")) byId("number").value = place.sentence + 1;
  remember({ sentence: place.sentence + 1, word: place.word + 1 });
  if (takeFocus || hadFocus) current.focus({ preventScroll: true });
  document.dispatchEvent(new Event("moved"));
  if (takeFocus) [item, current].forEach((one) => one.scrollIntoView({ block: "nearest" }));
}

function look(word) {
  const { segmentation, gloss, confidence, is_doubtful = true } = shownReading(word);
  const doubt = word.state !== "open" || !is_doubtful ? "" : confidence < WILD_GUESS ? " doubtful wild" : " doubtful";
  return { form: word.form, segmentation, gloss, state: word.state + doubt };
}

function sentenceItem(sentence) {
  const { index, id, speaker, translation, is_locked } = sentence;
  const label = [id !== String(index + 1) && id, speaker].filter(Boolean).join(" · ");
  return el("li", { class: "sentence" },
    el("span", { class: "place", title: label }, String(index + 1)),
    el("div", {},
      el("div", { class: "words", dir: direction(sentence) }, sentence.words.map((word, at) => column(look(word), index, at))),
      translation && el("p", { class: "translation", dir: "auto" }, translation),
      is_locked && el("p", { class: "hint" }, el("span", { class: "badge fault" }, "read only"), " Its lines do not line up in the file."),
      label && el("p", { class: "hint", dir: "auto" }, label)));
}

function column(shown, index, at) {
  const click = () => getSelection().isCollapsed && moveTo(index, at);
  const label = `${shown.form}: ${shown.segmentation}, ${shown.gloss}, ${shown.state.replace("open", "suggested")}`;
  return el("div", { class: `column ${shown.state}`, role: "button", "aria-label": label, tabindex: -1, click },
    el("span", { class: "word" }, shown.form),
    shown.state !== "punctuation" && alignedMorphs(morphPairs(shown)));
}

copyAsTables(list, (selected) =>
  selected(list, ".sentence").map((item) => [
    ...glossLines(selected(item, ".column")),
    ...selected(item, ".translation").map((line) => [line.textContent]),
  ]));
