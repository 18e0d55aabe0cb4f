// The watch on the build: every view is drawn again after a save.

import { byId, counted, el, fill, problemList, watchStatus } from "./common/page.js";
import { openRecalledView } from "./common/views.js";
import * as paradigm from "./paradigm.js";
import * as template from "./template.js";
import * as why from "./why.js";
import * as words from "./words.js";

function drawStatus({ problems, language, build, building, roots, has_model, errors, warnings }) {
  if (problems) {
    fill(byId("status"), "Not connected");
    return fill(byId("errors"), el("div", { class: "broken" }, problemList(problems)));
  }
  document.title = `${language} · fstkit`;
  fill(byId("language"), language);
  const state = building ? "building…" : errors.length ? counted(errors.length, "error") : "up to date";
  fill(byId("status"), roots > 0 && `${counted(roots, "root")} · `, has_model && "with a model · ", el("span", { id: "state" }, state));
  const verdict = `The grammar does not build.${build ? " The last good build is still answering." : ""}`;
  fill(byId("errors"),
    errors.length > 0 && el("div", { class: "broken" }, el("strong", {}, verdict), problemList(errors)),
    warnings.length > 0 && el("details", {}, el("summary", {}, counted(warnings.length, "warning")), problemList(warnings)));
}

openRecalledView();
watchStatus({}, (status, before) => {
  drawStatus(status);
  if (status.build && status.build !== before.build) {
    byId("text").placeholder = status.examples.join(" ");
    for (const view of [words, why, template, paradigm]) view.refresh();
  }
});
