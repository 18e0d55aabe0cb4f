// The keyboard, and the buttons that do the same.

import { byId } from "./common/page.js";
import { currentView } from "./common/views.js";
import { commands } from "./commands.js";
import { findChosen, goToWord } from "./concordance.js";
import { inTurn } from "./desk.js";
import { choose, retypeGloss, retypeMorphs } from "./inspector.js";
import { moveTo, place, sentenceAt } from "./text.js";

const ANYWHERE = { "Ctrl+z": commands.undo, "Ctrl+Shift+z": commands.redo, "Ctrl+y": commands.redo, "Ctrl+s": commands.save };
const IN_THE_TEXT = {
  Enter: commands.accept,
  "Shift+Enter": commands.acceptSentence,
  "Ctrl+Enter": commands.acceptSentence,
  Delete: commands.clear,
  Backspace: commands.clear,
  ArrowLeft: commands.left,
  ArrowRight: commands.right,
  ArrowUp: commands.up,
  ArrowDown: commands.down,
  Home: commands.first,
  End: commands.last,
  PageUp: commands.previousPage,
  PageDown: commands.nextPage,
  n: commands.nextDoubtful,
  "Shift+n": commands.previousDoubtful,
  s: retypeMorphs,
  g: () => retypeGloss(),
  c: findChosen,
  j: () => (byId("number").focus(), byId("number").select()),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((number) => [number, () => choose(number - 1)])),
};

// Name a key. On a keyboard for another script, or one whose digits need Shift, a key goes by its place.
function nameOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const letter = /^[a-z]$/i.test(key) ? key : /^Key([A-Z])$/.exec(code)?.[1];
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${digit ?? `${shiftKey ? "Shift+" : ""}${letter?.toLowerCase() ?? key}`}`;
}

const run = (command) => inTurn(() => sentenceAt(place.sentence) && command());

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.altKey) return;
  const name = nameOf(event);
  const isTyping = event.target.matches("input:not([type=checkbox])");
  const isInText = currentView() === "text" && (event.target === document.body || byId("sentences").contains(event.target));
  let command = isInText ? IN_THE_TEXT[name] : undefined;
  if (!isTyping || name === "Ctrl+s") command ??= ANYWHERE[name];
  if (name === "Escape") command = () => goToWord(place.sentence, place.word);
  if (!command) return;
  event.preventDefault();
  run(command);
});

for (const button of document.querySelectorAll("button[data-command]")) {
  button.addEventListener("click", () => run({ ...commands, find: findChosen }[button.dataset.command]));
}

byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  run(() => moveTo(byId("number").valueAsNumber - 1, 0));
});
