// Inflection tables, with rows and columns to choose.

import { ask, byId, el, fill, headerRow, scrolling, show } from "./page.js";
import { wordButton } from "./why.js";

const form = byId("axes");
const fields = form.elements;

export async function refresh() {
  const { templates = [], features = {} } = await ask("template");
  const slots = templates.flatMap(({ positions }) => positions.map(({ slot }) => slot)).filter((slot) => slot !== "ROOT");
  const axes = [...new Set([...slots, ...Object.keys(features)])];
  for (const select of [fields.rows, fields.columns]) {
    const kept = axes.includes(select.value) ? select.value : "";
    fill(select, el("option", { value: "" }, "automatic"), axes.map((axis) => el("option", { value: axis }, axis))).value = kept;
  }
  offerRoots();
  tabulate();
}

export function openParadigm(root) {
  fields.root.value = root;
  byId("paradigm-tab").click();
  fields.root.focus();
  tabulate();
}

function offerRoots() {
  const question = ask("morphs", { slot: "ROOT", search: fields.root.value }).then(({ morphs = [] }) => ({ morphs }));
  show(byId("roots"), question, ({ morphs }) => morphs.map(({ forms, gloss }) => el("option", { value: forms[0] }, gloss)));
}

function tabulate() {
  if (!fields.root.value.trim()) return;
  const names = (field) => field.value.split(",").map((name) => name.trim()).filter(Boolean);
  const query = { root: fields.root.value, rows: names(fields.rows), columns: names(fields.columns), fixed: names(fields.fixed) };
  show(byId("tables"), ask("paradigm", query), ({ tables }) => tables.map(table));
}

function table({ title, row_axes, rows, columns, cells }) {
  const body = rows.map((labels, y) =>
    el("tr", {}, labels.map((label) => el("th", { scope: "row" }, label)), cells[y].map((words) => el("td", {}, words.map(wordButton)))));
  const header = headerRow([...row_axes, ...columns.map((labels) => labels.join(" ") || "form")]);
  return [el("h2", {}, title), scrolling(title, el("table", { class: "paradigm" }, header, body))];
}

form.addEventListener("submit", (event) => (event.preventDefault(), tabulate()));
fields.root.addEventListener("input", offerRoots);
for (const select of [fields.rows, fields.columns]) select.addEventListener("change", tabulate);
