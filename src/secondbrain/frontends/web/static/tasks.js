// Rows of tasks: the dialog that edits one, and the keys.
import { element, fit, writing, written } from "./view.js";

const dialog = document.getElementById("editor");
const [form, closing] = dialog?.querySelectorAll("form") ?? [];
const field = (name) => form.querySelector(`:is(input, select, textarea)[name=${name}]`);

// With `keepsTyped`, a field that the user has changed stays as it is.
function fill(row, keepsTyped = false) {
  const before = form.shown;
  const shown = (form.shown = JSON.parse(row.dataset.row));
  const repeat = field("repeat");
  repeat.querySelector(".own")?.remove();
  if (shown.repeat && ![...repeat.options].some(({ value }) => value === shown.repeat)) {
    repeat.append(element("option", { className: "own" }, shown.repeat));
  }
  for (const name of ["key", "stamp", "title", "day", "time", "priority", "repeat"]) {
    const typed = keepsTyped && field(name).value !== before[name] ? field(name).value : null;
    // A list's item has no time, priority or repeat.
    Object.assign(field(name), { value: shown[name] ?? "", disabled: !(name in shown) });
    field(name).closest("label")?.toggleAttribute("hidden", !(name in shown));
    form.shown[name] = field(name).value;
    if (typed !== null) field(name).value = typed;
  }
  for (const name of ["key", "stamp"]) closing.elements[name].value = shown[name];
  form.querySelector("[value=cancelled]").hidden = shown.status !== "open";
  form.querySelector("[value=open]").hidden = shown.status === "open";
  form.querySelector("a").href = shown.note;
  form.querySelector(".problem").hidden = true;
}

// A row that has just been changed is taken as it then stands. Null if it has gone.
async function latest(row) {
  await written();
  const others = [...document.querySelectorAll(".task")].filter(({ dataset }) => dataset.key === row.dataset.key);
  return row.isConnected ? row : (others[0] ?? null);
}

async function cancel(row) {
  if (!(row = await latest(row)) || !row.matches(".open")) return;
  fill(row);
  closing.requestSubmit(form.querySelector("[value=cancelled]"));
}

function edit(row, first = "title") {
  writing(latest(row).then((now) => now && now.dataset.row !== row.dataset.row && fill(now, true)));
  fill(row);
  dialog.showModal();
  fit(field("title"));
  if (matchMedia("(pointer: fine)").matches) field(first).focus();
  else form.querySelector(".shut").focus(); // the keyboard would cover the days
}

document.addEventListener("click", ({ target }) => {
  const row = target.closest("button.about")?.closest(".task");
  if (row) edit(row);
  if (target.closest(".shut")) dialog.close();
});

// The row that had the focus may have been replaced meanwhile.
dialog?.addEventListener("close", () => {
  if (document.activeElement.closest(".task")) return;
  document.querySelector(`.task[data-key="${CSS.escape(form.shown.key)}"] .about`)?.focus({ preventScroll: true });
});

dialog?.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());

form?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, textarea")) return;
  event.preventDefault(); // or the first button, Today, would be pressed
  form.requestSubmit(form.querySelector(".save"));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isAdding = target.closest(".adder") && key === "ArrowDown";
  if (event.ctrlKey || event.metaKey || event.altKey || dialog?.open) return;
  if (target.matches("input, textarea, select") && !isAdding) return;
  const row = target.closest(".task");
  const rows = [...document.querySelectorAll(".task")].filter((one) => one.checkVisibility());
  const step = { j: 1, k: -1, ArrowDown: 1, ArrowUp: row && -1 }[key];
  const onRow = {
    x: () => row.querySelector(".tick").click(),
    e: () => edit(row),
    m: () => edit(row, "day"),
    Delete: () => cancel(row),
  }[key === "Backspace" ? "Delete" : key];
  if (step && rows.length) rows[rows.indexOf(row) + step]?.querySelector(".about").focus();
  else if (key === "n") document.querySelector(".adder [name=words]")?.focus();
  else if (onRow && row && dialog && !event.repeat) onRow();
  else return;
  event.preventDefault();
});
