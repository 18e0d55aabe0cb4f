// What both pages need: making elements, and asking the API. Text only ever enters the page as text nodes.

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

export const searchParams = (query) =>
  new URLSearchParams(Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((one) => [name, one])));

// Ask the API, by POST if there is a body. A failure comes back as `problems`.
export async function ask(path, query = {}, body = undefined) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const refusal = (cause, remedy) => ({ problems: [{ cause, remedy }] });
  try {
    const response = await fetch(`api/${path}?${searchParams(query)}`, post);
    if (response.status === 413) return refusal("This is too much for the page at once.", document.body.dataset.whenTooLong);
    if (response.status >= 500) return refusal("fstkit has failed.", "The terminal has the details.");
    return await response.json();
  } catch {
    return refusal("fstkit does not answer.", `Start \`${document.body.dataset.command}\` again.`);
  }
}

const newest = new WeakMap();
const PATIENCE_MILLISECONDS = 300;

// Draw an answer into an element, unless a later question for that element has been asked meanwhile.
// While a slow answer is awaited, the element is marked as busy, so that the old one does not pass for it.
export async function show(element, question, draw) {
  newest.set(element, question);
  const waiting = setTimeout(() => newest.get(element) === question && element.setAttribute("aria-busy", true), PATIENCE_MILLISECONDS);
  const answer = await question;
  clearTimeout(waiting);
  if (newest.get(element) !== question) return;
  element.removeAttribute("aria-busy");
  fill(element, answer.problems ? problemList(answer.problems) : draw(answer));
}

// Call `draw` with the server's status whenever it changes. Return a function that asks at once.
export function watchStatus(query, draw) {
  let known = {};
  let latest;
  async function check() {
    const question = (latest = ask("status", query));
    const status = await question;
    if (latest !== question || JSON.stringify(status) === JSON.stringify(known)) return;
    const before = known;
    known = status;
    draw(status, before);
  }
  const poll = () => check().finally(() => setTimeout(poll, 500));
  poll();
  return check;
}
