// Changing what is on the screen. Text is only ever set as text; the only HTML is that of our own templates.
import { request, send } from "./server.js";

const TOAST_SECONDS = 8;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A problem stays until it is dismissed. With `run`, the toast offers to undo it.
export function toast(message, { problem = false, run = null } = {}) {
  const toasts = document.getElementById("toasts");
  const shown = element("div", { className: problem ? "toast problem" : "toast" }, element("span", {}, message));
  if (run) shown.append(element("button", { onclick: () => (shown.remove(), undo(run)) }, "Undo"));
  shown.append(element("button", { ariaLabel: "Dismiss", onclick: () => shown.remove() }, "×"));
  if (!problem) {
    for (const earlier of toasts.querySelectorAll(".toast:not(.problem)")) earlier.remove();
    setTimeout(() => shown.matches(":hover, :focus-within") || shown.remove(), TOAST_SECONDS * 1000);
  }
  toasts.append(shown);
}

export const complain = (error) => error.name === "AbortError" || toast(error.message, { problem: true });

export function clearProblems() {
  for (const problem of document.querySelectorAll(".toast.problem")) problem.remove();
}

// Tells what a write did and all that it could not do, and brings the page up to date.
export async function report(message, result) {
  const kept = (result.kept ?? []).map(({ path, reason }) => `Not undone in ${path}: ${reason}.`);
  for (const notice of [...result.notices, ...(result.problems ?? []), ...kept]) toast(notice, { problem: true });
  toast(message, { run: result.undid ? null : result.run });
  await refresh();
}

export async function undo(run) {
  try {
    await report("Undone", await send(`/runs/${run}/undo`));
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

export async function fetchHtml(url, signal) {
  const template = element("template");
  template.innerHTML = await (await request(url, { signal })).text();
  return template.content;
}

let refreshing;

// Fills each `data-live` part of the page afresh. Whatever is being typed elsewhere is left alone.
export async function refresh(url = location.href) {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  refreshing?.abort();
  refreshing = new AbortController();
  try {
    const fresh = await fetchHtml(url, refreshing.signal);
    for (const part of parts) {
      if (part.dataset.load) load(part); // it keeps what it shows meanwhile, so that the page does not jump
      else replace(part, fresh.getElementById(part.id));
    }
    loadParts();
  } catch (error) {
    complain(error);
  }
}

function replace(part, fresh) {
  if (!fresh) return;
  const controls = () => [...part.querySelectorAll("a, button, summary")].filter((one) => one.checkVisibility());
  const focused = controls().indexOf(document.activeElement);
  for (const { id } of part.querySelectorAll("[data-stays-open][open]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  part.replaceChildren(...fresh.childNodes);
  part.hidden = fresh.hidden;
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}

// A `data-load` part is slow to work out, so it is fetched once it can be seen.
export function loadParts() {
  for (const part of document.querySelectorAll("[data-load]:empty:not([aria-busy])")) {
    if (!part.closest("details:not([open])")) load(part);
  }
}

async function load(part) {
  part.ariaBusy = "true";
  const failed = (error) => element("p", { className: "notice" }, error.message);
  part.replaceChildren(await fetchHtml(part.dataset.load).catch(failed));
  part.ariaBusy = null;
}

export function revealCited(scroller) {
  const cited = scroller.querySelector("mark.cited");
  if (!cited) return;
  for (let part = cited; (part = part.parentElement.closest("details")); ) part.open = true;
  const top = scroller === document.documentElement ? 0 : scroller.getBoundingClientRect().top;
  const distance = cited.getBoundingClientRect().top - top;
  if (distance > scroller.clientHeight * 0.6) scroller.scrollTop += distance - scroller.clientHeight / 3;
}
