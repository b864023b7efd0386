// The source that stands beside an answer.
import { element, fetchHtml, revealCited } from "./view.js";

const MAX_QUOTE_LENGTH = 700; // it is sent in an address
const panel = document.getElementById("source");
let chosen, fetching;

export async function openSource(button) {
  chosen?.classList.remove("chosen");
  (chosen = button).classList.add("chosen");
  fetching?.abort();
  const { signal } = (fetching = new AbortController());
  const source = JSON.parse(button.dataset.source);
  const [, path, line] = source.location.match(/^(?!\w+:\/\/)(.*):(\d+)$/s) ?? [];
  let content = quoteAlone(source);
  if (path && !source.alone) {
    const query = new URLSearchParams({ path, line, title: source.title, quote: [...source.quote].slice(0, MAX_QUOTE_LENGTH).join("") });
    content = await fetchHtml(`/app/source?${query}`, signal).catch(() => content);
  }
  if (signal.aborted) return;
  panel.lastElementChild.replaceChildren(content);
  panel.hidden = false;
  revealCited(panel.querySelector(".source-text"));
  button.scrollIntoView({ block: "nearest" });
}

// For what is not in the vault: a commit, a thread, a ticket or a page.
function quoteAlone({ title, location, quote, date }) {
  const isOnTheWeb = /^https?:\/\//i.test(location);
  const place = isOnTheWeb ? element("a", { href: location, target: "_blank", rel: "noreferrer" }, location) : location;
  const about = element("p", { className: "faint path" }, place, date ? ` · ${date}` : "");
  const quoted = element("p", { className: "line" }, element("mark", { className: "cited" }, quote));
  const content = new DocumentFragment();
  content.append(element("header", {}, element("h2", {}, title), about));
  content.append(element("div", { className: "source-text prose" }, quoted));
  return content;
}

export function closeSource() {
  if (panel.hidden) return;
  if (panel.contains(document.activeElement)) chosen.focus();
  panel.hidden = true;
  chosen.classList.remove("chosen");
}

document.addEventListener("click", ({ target }) => {
  const line = getSelection().isCollapsed && target.closest(".supported");
  const button = target.closest("[data-source]") ?? (line && line.querySelector("[data-source]"));
  if (button) openSource(button);
});
panel.querySelector(".close").addEventListener("click", closeSource);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeSource());
