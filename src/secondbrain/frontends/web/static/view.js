// Changing what is on the screen. Text is only ever set as text; the only HTML is that of our own templates.
import { _, request } from "./server.js";

const TOAST_SECONDS = 10;
const SETTLING_MS = 400;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function parsed(html) {
  return element("template", { innerHTML: html }).content;
}

export async function fetchHtml(url, signal) {
  return parsed(await (await request(url, { signal })).text());
}

// A `problem` or a `notice` stays until it is dismissed. With `runs`, the toast offers to undo them.
export function toast(message, tone = "done", runs = []) {
  const toasts = document.getElementById("toasts");
  const shown = element("div", { className: `toast ${tone}` }, element("span", {}, message));
  if (runs.length) {
    const undo = element("button", { name: "runs", value: runs.join(" ") }, _("Undo"));
    shown.append(element("form", { method: "post", action: "/app/undo" }, undo));
  }
  shown.append(element("button", { ariaLabel: _("Close"), onclick: () => (shown.remove(), settle()) }, "×"));
  if (tone === "done") {
    clearToasts(".done");
    setTimeout(() => shown.matches(":hover, :focus-within") || shown.remove(), TOAST_SECONDS * 1000);
  }
  toasts.append(shown);
}

export const complain = (error) => error.name === "AbortError" || toast(error.message, "problem");

export function clearToasts(which) {
  for (const earlier of document.querySelectorAll(`.toast${which}`)) earlier.remove();
}

// Tells what a write did, and all that it could not do.
export function tell({ said, runs, notices = [] }) {
  for (const notice of notices) toast(notice, "remark");
  if (said) toast(said, "done", runs);
}

// What has just moved under the pointer takes no click, which was meant for what stood there before.
let settling;
export function settle() {
  document.body.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
}

let writes = Promise.resolve();
export const writing = (write) => (writes = Promise.allSettled([writes, write]));

// Resolves when the page shows what came of every write so far.
export const written = () => writes;

const served = new WeakMap([...document.querySelectorAll("[data-live]")].map((part) => [part, part.innerHTML]));
let refreshing;

// Fills each `data-live` part of the page afresh. Whatever is being typed is left alone.
export async function refresh() {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  refreshing?.abort();
  refreshing = new AbortController();
  const fresh = await fetchHtml(location.href, refreshing.signal).catch((error) => void complain(error));
  if (!fresh) return;
  document.body.dataset.version = fresh.getElementById("words").dataset.version;
  for (const part of parts) {
    if (part.dataset.load) load(part); // it keeps what it shows meanwhile, so that the page does not jump
    else replace(part, fresh.getElementById(part.id));
  }
  for (const part of document.querySelectorAll("[data-live] [data-load]:not(:empty)")) load(part);
  loadParts();
}

function replace(part, fresh) {
  if (!fresh || served.get(part) === fresh.innerHTML) return;
  served.set(part, fresh.innerHTML);
  const refocus = holdFocus(part);
  for (const kept of part.querySelectorAll("[data-keep], [data-editor][open]")) {
    fresh.querySelector(`#${CSS.escape(kept.id)}`)?.replaceWith(kept);
  }
  for (const { id, open } of part.querySelectorAll("[data-stays-open]")) {
    fresh.querySelector(`#${id}`)?.toggleAttribute("open", open);
  }
  const { scrollLeft } = part;
  part.replaceChildren(...fresh.childNodes);
  Object.assign(part, { hidden: fresh.hidden, scrollLeft });
  refocus();
  settle();
}

// Afterwards the focus is on the same control of the same row, or else of the row that has taken its place.
function holdFocus(part) {
  const focused = document.activeElement;
  if (!part.contains(focused)) return () => {};
  const seen = (within, what) => [...within.querySelectorAll(what)].filter((one) => one.checkVisibility());
  const row = focused.closest("[data-key]");
  const place = seen(part, "[data-key]").indexOf(row);
  const control = seen(row ?? part, "a, button, summary").indexOf(focused);
  return () => {
    const rows = row ? seen(part, "[data-key]") : [part];
    const same = rows.find((one) => one.dataset.key === row?.dataset.key) ?? rows[place] ?? rows.at(-1);
    const controls = same ? seen(same, "a, button, summary") : [];
    (focused.isConnected ? focused : (controls[control] ?? controls.at(-1)))?.focus({ preventScroll: true });
  };
}

// A `data-load` part is slow to work out, so it is fetched once it can be seen.
export function loadParts() {
  for (const part of document.querySelectorAll("[data-load]:empty:not([aria-busy])")) {
    if (!part.closest("details:not([open])")) load(part);
  }
}

const loading = new WeakMap();

async function load(part) {
  loading.get(part)?.abort();
  const { signal } = loading.set(part, new AbortController()).get(part);
  part.ariaBusy = "true";
  const failed = (error) => element("p", { className: "notice" }, error.message);
  const content = await fetchHtml(part.dataset.load, signal).catch(failed);
  if (signal.aborted) return;
  replace(part, element("div", {}, content));
  part.ariaBusy = null;
}

export function revealCited(scroller) {
  const cited = scroller.querySelector("mark.cited, .marked");
  if (!cited) return;
  for (let part = cited; (part = part.parentElement.closest("details")); ) part.open = true;
  const top = scroller === document.documentElement ? 0 : scroller.getBoundingClientRect().top;
  const distance = cited.getBoundingClientRect().top - top;
  if (distance > scroller.clientHeight * 0.6) scroller.scrollTop += distance - scroller.clientHeight / 3;
}

export function fit(field) {
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}
