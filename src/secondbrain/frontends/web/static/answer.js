// One answer on the screen, and the source that stands beside it.
import { element, fetchHtml, revealCited, undo } from "./view.js";

const MARKS = / ((?:\[\d+\])+|\[(?:unsupported|не подтверждено)\])$/;
const MAX_QUOTE_LENGTH = 700; // it is sent in an address
const panel = document.getElementById("source");
let chosen, fetching;

// Without `result` the answer is still arriving, and its sources are not known.
export function answerLine(line, result) {
  const heading = line.match(/^#{1,2} (.*)/);
  if (heading) return element("h3", {}, heading[1]);
  const marks = line.match(MARKS);
  const text = marks ? line.slice(0, marks.index) : line;
  const sentence = result?.sentences.find((one) => text.endsWith(one.text));
  // A note's own "[1]" is no citation.
  if (!marks || (result && !sentence && !result.sources.length)) return element("p", { className: "line" }, line);
  const ids = marks[1].match(/\d+/g);
  if (!ids) {
    const reason = element("small", {}, element("strong", {}, "Unsupported. "), sentence?.reason ?? "");
    return element("p", { className: "line unsupported" }, text, reason);
  }
  const shown = element("p", { className: "line supported" }, `${text.replace(/^- /, "• ")} `);
  for (const id of ids) {
    const source = result?.sources.find((one) => one.id === Number(id));
    const cite = element("button", { className: "cite", disabled: !source }, id);
    if (source) cite.ariaLabel = `Source ${id}: ${source.title}`;
    cite.onclick = (event) => {
      event.stopPropagation();
      choose(cite, source, result);
    };
    shown.append(cite);
  }
  shown.onclick = () => getSelection().isCollapsed && shown.querySelector(".cite").click();
  return shown;
}

export function answerParts(result) {
  const parts = (result.answer ?? result.text).split("\n").map((line) => answerLine(line, result));
  if (result.closest?.length) parts.push(closest(result));
  for (const notice of result.notices) parts.push(element("p", { className: "notice" }, notice));
  // One button undoes one run. Where something came of the words, that is what it takes back, and the words stay.
  const writes = result.done ?? [];
  const made = writes.filter(({ action }) => action !== "capture");
  for (const done of new Map((made.length ? made : writes).map((one) => [one.run, one])).values()) parts.push(written(done));
  if (result.read) {
    const read = `${result.read} ${result.read === 1 ? "document" : "documents"}`;
    const how = result.model ? `${result.model} read ${read}` : `Quoted, from ${read}`;
    parts.push(element("p", { className: "faint" }, how + (result.omitted ? ` · ${result.omitted} left out` : "")));
  }
  return parts;
}

// They open as a citation does, but have no number, and none opens by itself.
function closest(result) {
  const passages = result.closest.map((source) => {
    const about = element("small", {}, [source.title, source.project, source.date].filter(Boolean).join(" · "));
    const passage = element("button", { onclick: () => choose(passage, source, result) }, about, element("span", {}, source.quote));
    return element("li", {}, passage);
  });
  const label = element("h3", {}, document.getElementById("turns").dataset.closest);
  return element("div", { className: "closest" }, label, element("ul", {}, ...passages));
}

function written({ path, run }) {
  const shown = element("p", { className: "row faint" });
  if (path) shown.append(element("a", { href: `/app/notes/${encodeURIComponent(path)}` }, path));
  const onclick = async () => (await undo(run)) && button.replaceWith("Undone");
  const button = element("button", { className: "chip", onclick }, "Undo");
  if (run) shown.append(button);
  return shown;
}

async function choose(cite, source, result) {
  chosen?.parentElement.classList.remove("chosen");
  (chosen = cite).parentElement.classList.add("chosen");
  fetching?.abort();
  const { signal } = (fetching = new AbortController());
  const [, path, line] = source.location.match(/^(?!\w+:\/\/)(.*\.(?:md|pdf|docx|html?|mht|mhtml|eml|mbox|vtt|srt|sbv|txt|canvas|excalidraw)):(\d+)$/is) ?? [];
  let content = quoteAlone(source);
  if (path && !result.uploaded?.includes(path)) {
    const query = new URLSearchParams({ path, line, quote: [...source.quote].slice(0, MAX_QUOTE_LENGTH).join("") });
    content = await fetchHtml(`/app/source?${query}`, signal).catch(() => content);
  }
  if (signal.aborted) return;
  panel.lastElementChild.replaceChildren(content);
  panel.hidden = false;
  revealCited(panel.querySelector(".source-text"));
  cite.scrollIntoView({ block: "nearest" });
}

// For what is no note: a commit, a thread, a ticket, a page or an uploaded file.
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
  chosen.parentElement.classList.remove("chosen");
}

panel.querySelector(".close").addEventListener("click", closeSource);
document.addEventListener("keydown", (event) => event.key === "Escape" && closeSource());
