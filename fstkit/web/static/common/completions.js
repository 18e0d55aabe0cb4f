// A list of completions for the text before a field's caret. It goes as soon as the caret or the text changes.

import { el, fill } from "./page.js";

// `find(start)` gives a promise of [{text, label}] for the `start` of the item at the caret. `boundary` ends an item.
export function completing(field, list, { boundary, find, onTake = () => {} }) {
  const state = () => `${field.selectionStart} ${field.selectionEnd} ${field.value}`;
  let offeredFor;

  function hide() {
    offeredFor = undefined;
    fill(list);
    field.removeAttribute("aria-activedescendant");
  }

  async function offer() {
    const start = field.value.slice(0, field.selectionStart).split(boundary).at(-1);
    const next = field.value.charAt(field.selectionEnd);
    const asked = state();
    const found = next && !boundary.test(next) ? [] : await find(start);
    if (asked !== state() || document.activeElement !== field) return;
    hide();
    offeredFor = asked;
    fill(list, found.map(({ text, label }, index) =>
      el("li", { role: "option", id: `${list.id}-${index}`, "aria-selected": false, click: () => take(start, text) }, label)));
  }

  function take(start, text) {
    if (offeredFor !== state()) return hide();
    field.focus();
    field.selectionStart -= start.length;
    document.execCommand("insertText", false, text); // unlike setRangeText, this can be undone
    onTake();
  }

  field.addEventListener("keydown", (event) => {
    if (offeredFor !== state()) return hide();
    const options = [...list.children];
    const chosen = options.findIndex((option) => option.ariaSelected === "true");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !options.length) return;
    if (event.key === "Enter" && chosen >= 0) {
      options[chosen].click();
    } else if (step && (step > 0 || chosen >= 0)) {
      const next = Math.min(chosen + step, options.length - 1);
      options.forEach((option, index) => (option.ariaSelected = index === next));
      field.setAttribute("aria-activedescendant", options[next]?.id ?? "");
    } else {
      if (event.key === "Escape") hide();
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  for (const name of ["input", "keyup", "pointerup"]) field.addEventListener(name, () => offeredFor !== state() && hide());
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
  return { offer, hide };
}
