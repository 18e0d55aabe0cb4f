// Morphs above their glosses, and copying that keeps the columns.

import { el } from "./page.js";

// A mark that begins a morph, as a tone may, needs something to sit on.
const seated = (form) => form.replace(/^([-=]?)(\p{M})/u, "$1◌$2");

const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

// Tell a text's direction by its first letter. `dir="auto"` would go by a label or a gloss that came before it.
export const directionOf = (text) => (RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr");

// Each pair is a morph and its gloss. They run in the direction of the morphs' script.
export const alignedMorphs = (pairs) =>
  el("span", { class: "morphs", dir: directionOf(pairs.map(([form]) => form).join("")) }, pairs.map(([form, gloss]) =>
    el("span", { class: "morph" }, el("span", { class: "form" }, seated(form)), el("span", { class: "gloss" }, gloss))));

// Make a selection in `area` copy as tables, which a word processor or a spreadsheet keeps in columns.
// `tables(selected)` lists them, each as rows of cells; `selected(parent, selector)` lists what the selection touches.
export function copyAsTables(area, tables) {
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed || selection.anchorNode === selection.focusNode && selection.anchorNode.nodeType === Node.TEXT_NODE) return;
    if (event.target.closest?.("input, textarea") || area.closest("[hidden]")) return;
    const found = tables((parent, selector) => [...parent.querySelectorAll(selector)].filter((one) => selection.containsNode(one, true)));
    if (!found.length) return;
    const html = found.map((rows) => el("table", {}, rows.map((row) =>
      el("tr", {}, row.map((cell) => el("td", { dir: "auto", colspan: row.length === 1 ? rows[0].length : undefined }, cell))))).outerHTML);
    event.clipboardData.setData("text/html", html.join("<br>"));
    event.clipboardData.setData("text/plain", found.map((rows) => rows.map((row) => row.join("\t")).join("\n")).join("\n\n"));
    event.preventDefault();
  });
}

// Return the three lines of the words in some columns: as written, as morphs, and as glosses.
export function glossLines(columns) {
  const joined = (column, selector) =>
    [...column.querySelector(".morphs")?.querySelectorAll(selector) ?? []].map((cell) => cell.textContent.replace("◌", "")).join("");
  return [
    columns.map((column) => column.querySelector(".word").textContent),
    columns.map((column) => joined(column, ".form")),
    columns.map((column) => joined(column, ".gloss")),
  ];
}
