// What every page does: forms that write, staying current, sending what waits, and keys.
import "./outbox.js";
import { send } from "./server.js";
import { clearToasts, complain, fit, loadParts, refresh, revealCited, settle, tell, writing, written } from "./view.js";

const LOOK_EVERY_MS = 4000;
const STAYS_MS = 600;
const TYPING_PAUSE_MS = 120;

// Rows stay where they are until the pointer has paused, so that the next click or tap finds what it was aimed at.
let pointedAt = -Infinity;
document.addEventListener("pointerup", () => (pointedAt = performance.now()), true);

async function pointerPause() {
  for (let left; (left = pointedAt + STAYS_MS - performance.now()) > 0; ) await new Promise((resolve) => setTimeout(resolve, left));
}

function fieldsOf(form, submitter) {
  const shown = form.shown ?? {}; // of a form that edits, only what has changed is sent
  const fields = [...new FormData(form)].filter(([name, value]) => shown[name] !== value || /key|stamp/.test(name));
  return Object.fromEntries(submitter?.name ? [...fields, [submitter.name, submitter.value]] : fields);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  writing(write(form, event.submitter));
});

async function write(form, submitter) {
  const [dialog, typed] = [form.closest("dialog"), form.elements.words?.value];
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  form.ariaBusy = "true";
  clearToasts(".problem");
  try {
    if (dialog) await written(); // which brings it up to date with the user's own last change
    const result = await send(address, fieldsOf(form, submitter), form.dataset.method);
    if (result.go) {
      sessionStorage.told = JSON.stringify(result);
      form.dispatchEvent(new Event("saved"));
      return location.assign(result.go);
    }
    if ("clears" in form.dataset) {
      const rest = form.elements.words.value.slice(typed.length); // the next one may be on its way already
      form.reset();
      form.elements.words.value = rest;
      form.ariaBusy = null;
    }
    if (dialog?.open) (dialog.close(), settle());
    tell(result);
    if (!dialog) await pointerPause();
    form.closest("[data-editor]")?.removeAttribute("open");
  } catch (error) {
    if (dialog?.open) Object.assign(dialog.querySelector(".problem"), { textContent: error.message, hidden: false });
    else complain(error);
  }
  if (dialog) form.ariaBusy = null;
  if (navigator.onLine) await refresh();
  form.ariaBusy = null;
}

document.addEventListener("reset", ({ target }) => target.closest("[data-editor]")?.removeAttribute("open"));

document.addEventListener(
  "toggle",
  ({ target }) => {
    loadParts();
    const field = target.open && target.matches(".amend") && target.querySelector("textarea");
    if (field && document.activeElement.matches("summary")) {
      fit(field);
      field.focus();
      field.selectionStart = field.value.length;
    }
  },
  true,
);

// The address always holds what is shown, so that Back returns to it.
function show(address) {
  history.replaceState(null, "", address);
  refresh();
}

function search(form, more = []) {
  clearTimeout(form.timer);
  show(`?${new URLSearchParams([...new FormData(form), ...more].filter(([, value]) => value))}`);
}

for (const form of document.querySelectorAll("[data-as-you-type]")) {
  form.addEventListener("input", () => {
    clearTimeout(form.timer);
    form.timer = setTimeout(search, TYPING_PAUSE_MS, form, [["typing", "on"]]);
  });
  form.addEventListener("submit", (event) => (event.preventDefault(), search(form)));
}

document.addEventListener("click", (event) => {
  if (event.target.dataset.goesTo) event.target.showPicker();
  const link = event.target.closest("a[data-in-place]");
  if (link) (event.preventDefault(), show(link.href));
});

document.addEventListener("input", ({ target }) => target.closest(".amend, dialog") && target.matches("textarea") && fit(target));

document.addEventListener("change", ({ target }) => {
  if (target.dataset.goesTo && target.value > "1900") location.assign(target.dataset.goesTo + target.value);
  if (target.id !== "language") return;
  document.cookie = `brain_language=${target.value}; path=/; max-age=34000000; samesite=lax`;
  location.reload();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target.matches("input, textarea, select");
  const save = target.form?.querySelector(".save");
  if (event.repeat && target.matches("button") && (key === "Enter" || key === " ")) return event.preventDefault();
  if (save && (key === "Enter" || key === "s") && (event.ctrlKey || event.metaKey)) return event.preventDefault(), save.click();
  if (key === "Escape" && target.closest("[data-editor]")) {
    target.closest("[data-editor]").open = false;
    target.closest("[data-editor]").querySelector("summary").focus();
  } else if (key === "Escape" && isTyping) target.blur();
  if (isTyping || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  if (key === "z" && !event.shiftKey) return document.querySelector(".toast form")?.requestSubmit(document.querySelector(".toast [name=runs]"));
  const link = [...document.querySelectorAll("a[aria-keyshortcuts]")].find((one) => one.ariaKeyShortcuts === key);
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const field = link.ariaCurrent && document.querySelector("[data-main-field]");
  if (field) field.focus();
  else location.assign(link.href);
});

// Changes also come from the bot, the schedule and the user's editor.
let isLooking = false;
async function look() {
  const { version } = document.body.dataset;
  const isOffline = document.querySelector("[data-offline]");
  if (document.hidden || isLooking) return;
  isLooking = true;
  try {
    const sent = await outbox.send();
    sent.forEach(tell);
    if (!version && !isOffline) return;
    const now = await send("/app/version", undefined, "GET").catch(() => null);
    const banner = document.getElementById("offline");
    if (banner?.hidden === !now) ((banner.hidden = Boolean(now)), settle());
    if (!now || document.querySelector("form[aria-busy], .recording:not([hidden])")) return;
    if (isOffline) document.querySelector("textarea")?.value || location.reload();
    else if (now.version !== document.body.dataset.version) await refresh();
  } finally {
    isLooking = false;
  }
}

setInterval(look, LOOK_EVERY_MS);
addEventListener("online", look);
addEventListener("pageshow", ({ persisted }) => persisted && look());
document.addEventListener("visibilitychange", look);

if (sessionStorage.told) tell(JSON.parse(sessionStorage.told));
sessionStorage.removeItem("told");
document.querySelector(".views [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
loadParts();
if (document.querySelector("article")) revealCited(document.documentElement);
if (document.querySelector(".menu")) navigator.serviceWorker?.register("/app/static/worker.js", { scope: "/" }).catch(() => {});
