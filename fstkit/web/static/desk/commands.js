// What the keys and buttons do to the text. An edit shows at once, and is taken back if the server refuses it.

import { ask, counted } from "./common/page.js";
import { change, failed, notify, settled } from "./desk.js";
import { chosenWord, direction, draw, moveTo, pageEdges, place, sentenceAt, shownReading, total } from "./text.js";

const triple = ({ segmentation, gloss, confidence }) => [segmentation, gloss, confidence];

// `readings` maps the places of words in the chosen sentence to what they are to be. Return the server's answer.
export async function edit(readings, { typed = false } = {}) {
  const { index, words } = sentenceAt(place.sentence);
  const before = [...words];
  const edits = [];
  for (const [at, { segmentation, gloss }] of readings) {
    const state = words[at].state === "punctuation" ? "punctuation" : gloss ? "checked" : "open";
    words[at] = { form: words[at].form, segmentation, gloss, confidence: null, state, suggestions: [] };
    edits.push([index, at, words[at].form, triple(before[at]), triple(words[at])]);
  }
  const answer = await change("edit", { typed }, { edits });
  if (answer.problems) {
    for (const at of readings.keys()) words[at] = before[at];
    draw();
  }
  return answer;
}

// Add the punctuation's glosses, where the project has them, once no other word of the sentence is left.
export function withPunctuation(readings) {
  const { words } = sentenceAt(place.sentence);
  if (words.some((word, at) => word.state === "open" && !readings.has(at))) return readings;
  const marks = [...words.entries()].filter(([, word]) => word.state === "punctuation" && word.suggestions.length);
  return new Map([...readings, ...marks.map(([at, word]) => [at, word.suggestions[0]])]);
}

const isAcceptable = (reading) => reading.is_whole ?? (Boolean(reading.gloss) && !reading.gloss.includes("***"));

// Give the chosen word a reading and go on. One that lacks a gloss goes to the gloss field.
export function take(reading) {
  if (!isAcceptable(reading)) return void document.dispatchEvent(new CustomEvent("retype", { detail: reading }));
  edit(withPunctuation(new Map([[place.word, reading]]))).then(failed);
  return advance();
}

// Go to the sentence's next open word, or else to the next sentence.
export function advance() {
  const { words } = sentenceAt(place.sentence);
  const next = words.findIndex((word, at) => at > place.word && word.state === "open");
  if (next >= 0) return moveTo(place.sentence, next);
  return place.sentence + 1 < total ? moveTo(place.sentence + 1, 0) : draw({ takeFocus: true });
}

function step(by) {
  const { words } = sentenceAt(place.sentence);
  let at = place.word + by;
  while (words[at]?.state === "punctuation") at += by;
  if (words[at]) return moveTo(place.sentence, at);
  const next = place.sentence + by;
  if (next >= 0 && next < total) return moveTo(next, by > 0 ? 0 : -1);
}

const rightwards = () => (direction(sentenceAt(place.sentence)) === "rtl" ? -1 : 1);

async function seekDoubtful(backwards) {
  await settled();
  const answer = await ask("doubtful", { ...place, backwards });
  if (failed(answer)) return;
  return answer.place ? moveTo(...answer.place) : notify("Every word has a gloss of yours.");
}

async function takeBack(path, done) {
  const answer = await change(path);
  if (failed(answer)) return;
  if (!answer.step) return notify(`There is nothing to ${path} in this tab.`);
  notify(`${done}: ${answer.step.label}`);
  return moveTo(...answer.step.place);
}

export const commands = {
  accept: () => (chosenWord()?.state === "open" ? take(shownReading(chosenWord())) : advance()),
  acceptSentence() {
    const open = [...sentenceAt(place.sentence).words.entries()].filter(([, word]) => word.state === "open");
    const ready = open.map(([at, word]) => [at, shownReading(word)]).filter(([, reading]) => isAcceptable(reading));
    if (ready.length) edit(withPunctuation(new Map(ready))).then(failed);
    const left = open.filter(([, word]) => !isAcceptable(shownReading(word)));
    if (!left.length) return place.sentence + 1 < total ? moveTo(place.sentence + 1, 0) : draw({ takeFocus: true });
    notify(`${counted(left.length, "word still needs", "words still need")} a gloss.`);
    return moveTo(place.sentence, left[0][0]);
  },
  clear() {
    if (!chosenWord()?.gloss && !chosenWord()?.segmentation) return;
    edit(new Map([[place.word, { segmentation: "", gloss: "" }]])).then(failed);
    draw({ takeFocus: true });
  },
  left: () => step(-rightwards()),
  right: () => step(rightwards()),
  up: () => moveTo(place.sentence - 1, 0),
  down: () => moveTo(place.sentence + 1, 0),
  first: () => moveTo(place.sentence, 0),
  last: () => moveTo(place.sentence, -1),
  previousPage: () => moveTo(pageEdges()[0] - 1, 0),
  nextPage: () => moveTo(pageEdges()[1] + 1, 0),
  nextDoubtful: () => seekDoubtful(false),
  previousDoubtful: () => seekDoubtful(true),
  undo: () => takeBack("undo", "Undone"),
  redo: () => takeBack("redo", "Redone"),
  save: () => void change("save").then(failed),
};
