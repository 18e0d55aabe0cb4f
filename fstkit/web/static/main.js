// The tabs, and the watch on the build: every view is drawn again after a save.

import { ask, byId, counted, el, fill, problemList } from "./page.js";
import * as paradigm from "./paradigm.js";
import * as template from "./template.js";
import * as why from "./why.js";
import * as words from "./words.js";

const POLL_MILLISECONDS = 500;
const tabs = [...document.querySelectorAll("[role=tab]")];

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => {
    for (const other of tabs) {
      other.ariaSelected = other === tab;
      other.tabIndex = other === tab ? 0 : -1;
      byId(other.getAttribute("aria-controls")).hidden = other !== tab;
    }
  });
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key];
    const next = step && tabs[(index + step) % tabs.length];
    if (next) next.focus(), next.click();
  });
}

function drawStatus({ problems, language, build, building, roots, has_model, errors, warnings }) {
  if (problems) {
    fill(byId("status"), "Not connected");
    return fill(byId("errors"), el("div", { class: "broken" }, problemList(problems)));
  }
  document.title = `${language} · fstkit`;
  fill(byId("language"), language);
  const state = building ? "building…" : errors.length ? counted(errors.length, "error") : "up to date";
  fill(byId("status"), [roots > 0 && counted(roots, "root"), has_model && "with a model", state].filter(Boolean).join(" · "));
  const verdict = `The grammar does not build.${build ? " The last good build is still answering." : ""}`;
  fill(byId("errors"),
    errors.length > 0 && el("div", { class: "broken" }, el("strong", {}, verdict), problemList(errors)),
    warnings.length > 0 && el("details", {}, el("summary", {}, counted(warnings.length, "warning")), problemList(warnings)));
}

async function watch(known = {}) {
  const status = await ask("status");
  if (JSON.stringify(status) !== JSON.stringify(known)) drawStatus(status);
  if (status.build && status.build !== known.build) {
    byId("text").placeholder = status.examples.join(" ");
    for (const view of [words, why, template, paradigm]) view.refresh();
  }
  setTimeout(watch, POLL_MILLISECONDS, status);
}

watch();
