// What every view needs: making elements, and asking the API. Text only ever enters the page as text nodes.

export const byId = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// A message sets names and forms in `backquotes`.
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));

export const counted = (count, noun, plural = `${noun}s`) => `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const problemList = (problems) =>
  el("ul", { class: "problems" }, problems.map(({ place, cause, remedy }) =>
    el("li", {}, place && el("span", { class: "place" }, `${place} `), prose(cause), el("p", { class: "hint" }, prose(remedy)))));

export const scrolling = (label, table) => el("div", { class: "scrolling", role: "region", "aria-label": label, tabindex: 0 }, table);

export const headerRow = (names) => el("tr", {}, names.map((name) => el("th", { scope: "col" }, name)));

export async function ask(path, query = {}, body = undefined) {
  const pairs = Object.entries(query).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const refusal = (cause, remedy) => ({ problems: [{ cause, remedy }] });
  try {
    const response = await fetch(`api/${path}?${new URLSearchParams(pairs)}`, post);
    if (response.status === 413) return refusal("This text is too long for the page.", "Use `fstkit analyze --input FILE`.");
    return await response.json();
  } catch {
    return refusal("The workbench does not answer.", "Start `fstkit serve` again.");
  }
}

const newest = new WeakMap();

// Draw an answer into an element, unless a later question for that element has been asked meanwhile.
export async function show(element, question, draw) {
  newest.set(element, question);
  const answer = await question;
  if (newest.get(element) === question) fill(element, answer.problems ? problemList(answer.problems) : draw(answer));
}
