// Inflection tables, with rows and columns to choose.

import { copyAsTables } from "./common/interlinear.js";
import { ask, byId, el, fill, headerRow, scrolling, searchParams, show } from "./common/page.js";
import { openView, recalled, remember } from "./common/views.js";
import { wordButton } from "./why.js";

const DOWNLOADS = { xlsx: "Excel", csv: "CSV", html: "HTML", tex: "LaTeX" };
const form = byId("axes");
const fields = form.elements;

export async function refresh() {
  const { templates = [], features = {} } = await ask("template");
  const slots = templates.flatMap(({ positions }) => positions.map(({ slot }) => slot)).filter((slot) => slot !== "ROOT");
  const axes = [...new Set([...slots, ...Object.keys(features)])];
  for (const select of [fields.rows, fields.columns]) {
    const kept = axes.includes(recalled(select.name)) ? recalled(select.name) : "";
    fill(select, el("option", { value: "" }, "automatic"), axes.map((axis) => el("option", { value: axis }, axis))).value = kept;
  }
  offerRoots();
  tabulate();
}

export function openParadigm(root) {
  fields.root.value = root;
  openView("paradigm");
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
  remember(Object.fromEntries(new FormData(form)));
  show(byId("tables"), ask("paradigm", query), ({ tables }) => [tables.map(table), downloads(query)]);
}

const downloads = (query) =>
  el("p", { class: "buttons" }, el("span", { class: "hint" }, "Download as"), Object.entries(DOWNLOADS).map(([format, name]) =>
    el("a", { class: "button", href: `api/download?${searchParams({ ...query, format })}`, download: `${query.root}.${format}` }, name)));

const variants = (words) => words.map((word, index) => [index > 0 && ", ", wordButton(word)]);

function table({ title, row_axes, rows, columns, cells }) {
  const body = rows.map((labels, y) =>
    el("tr", {}, labels.map((label) => el("th", { scope: "row" }, label)), cells[y].map((words) => el("td", {}, variants(words)))));
  const header = headerRow([...row_axes, ...columns.map((labels) => labels.join(" ") || "form")]);
  return [el("h2", {}, title), scrolling(title, el("table", { class: "paradigm" }, header, body))];
}

for (const field of [fields.root, fields.fixed]) field.value = recalled(field.name);
copyAsTables(byId("tables"), (selected) =>
  selected(byId("tables"), "table").map((one) => selected(one, "tr").map((row) => [...row.cells].map((cell) => cell.textContent))));
form.addEventListener("submit", (event) => (event.preventDefault(), tabulate()));
fields.root.addEventListener("input", offerRoots);
for (const select of [fields.rows, fields.columns]) {
  select.addEventListener("change", () => (remember({ [select.name]: select.value }), tabulate()));
}
