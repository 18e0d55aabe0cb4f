// The tabs, and the address, which holds the view and its choices so that they outlast a reload and can be bookmarked.

import { byId } from "./page.js";

const choices = new URLSearchParams(location.hash.slice(1));
const tabs = [...document.querySelectorAll("[role=tab]")];
const viewOf = (tab) => tab.getAttribute("aria-controls");
let writing;

export const recalled = (name) => choices.get(name) ?? "";

export function remember(values) {
  for (const [name, value] of Object.entries(values)) {
    if (value) choices.set(name, value);
    else choices.delete(name);
  }
  writeAddress();
}

// Browsers refuse an address that changes very often, as under a held key, so it is tried again until it stands.
function writeAddress() {
  clearTimeout(writing);
  if (location.hash.slice(1) === String(choices)) return;
  writing = setTimeout(writeAddress, 1000);
  try {
    history.replaceState(null, "", choices.size ? `#${choices}` : location.pathname);
  } catch {}
}

export const currentView = () => viewOf(tabs.find((tab) => tab.ariaSelected === "true"));

// Show a view. Its panel gets a `shown` event.
export function openView(name) {
  for (const tab of tabs) {
    tab.ariaSelected = viewOf(tab) === name;
    tab.tabIndex = viewOf(tab) === name ? 0 : -1;
    byId(viewOf(tab)).hidden = viewOf(tab) !== name;
  }
  remember({ view: name === viewOf(tabs[0]) ? "" : name });
  byId(name).dispatchEvent(new Event("shown"));
}

export function openRecalledView() {
  if (tabs.map(viewOf).includes(recalled("view"))) openView(recalled("view"));
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => openView(viewOf(tab)));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key];
    if (!step) return;
    const next = tabs[(index + step) % tabs.length];
    openView(viewOf(next));
    next.focus();
  });
}

addEventListener("hashchange", () => location.reload());
// What scrolls into view must clear the bar that stays at the top.
new ResizeObserver(() => document.documentElement.style.setProperty("--top", `${byId("top").offsetHeight}px`)).observe(byId("top"));
