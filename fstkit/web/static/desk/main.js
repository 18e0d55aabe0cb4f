// The watch on the text: whether it is saved, and whether another tab or another program has changed it.

import { byId, counted, el, fill, problemList, watchStatus } from "./common/page.js";
import { openRecalledView } from "./common/views.js";
import * as concordance from "./concordance.js";
import { change, failed, tab } from "./desk.js";
import * as history from "./history.js";
import "./keys.js";
import * as text from "./text.js";

const action = (name, path) => el("button", { class: "button", click: () => change(path).then(failed) }, name);

const changedElsewhere = ({ name, unsaved }) =>
  el("div", { class: "broken" },
    el("strong", {}, `Another program has changed ${name}.`),
    ` It is not being overwritten. ${unsaved ? "Your latest edits are kept beside it" : "Your further edits will be kept beside it"}, until you read it again. `,
    action("Read it again, and keep my edits", "reload"));

const clashList = (clashes) =>
  el("div", {},
    el("strong", {}, `${counted(clashes.length, "edit")} could not be put back,`), " because another program changed the same words:",
    el("ul", {}, clashes.map(({ form, segmentation, gloss, sentence }) =>
      el("li", {}, el("bdi", { class: "form" }, form), " as ", el("bdi", {}, `${segmentation} ${gloss || "(cleared)"}`), el("bdi", { class: "hint" }, ` in ${sentence}`)))),
    action("Forget them", "forget-clashes"));

function drawStatus(status) {
  const { problems, name, checked, open, unsaved, is_changed_elsewhere, is_training, faults, clashes } = status;
  if (problems) {
    fill(byId("status"), "Not connected");
    return fill(byId("errors"), el("div", { class: "broken" }, problemList(problems), el("p", { class: "hint" }, "Every edit that it had confirmed is kept.")));
  }
  document.title = `${name} · fstkit`;
  fill(byId("name"), name);
  const isStuck = unsaved > 0 && (is_changed_elsewhere || faults.length > 0);
  fill(byId("status"), `${checked.toLocaleString("en")} of ${counted(checked + open, "word")} · `, is_training && "retraining · ",
    el("span", { class: isStuck ? "unsaved" : undefined }, isStuck ? "not saved" : unsaved ? "saving…" : "saved"));
  byId("undo").disabled = !status.can_undo;
  byId("redo").disabled = !status.can_redo;
  fill(byId("errors"),
    is_changed_elsewhere ? changedElsewhere(status) : faults.length > 0 && el("div", { class: "broken" }, problemList(faults)),
    clashes.length > 0 && clashList(clashes));
}

// The words come first, since the first suggestions for a long text take some seconds.
if (await text.load({ suggest: false })) text.draw({ takeFocus: true });
openRecalledView();

const checkStatus = watchStatus({ tab }, (status, before) => {
  drawStatus(status);
  if (status.version && status.version !== before.version) for (const view of [text, concordance, history]) view.refresh();
});
document.addEventListener("changed", checkStatus);
