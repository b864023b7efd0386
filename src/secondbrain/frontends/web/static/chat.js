// Sending a message. The server keeps the thread and lays it out; a read-only one leaves the keeping to this tab.
import "./outbox.js";
import { Composer } from "./composer.js";
import { _, newKey, stream } from "./server.js";
import { closeSource, openSource } from "./source.js";
import { clearToasts, complain, element, parsed, refresh, tell } from "./view.js";

const form = document.getElementById("say");
const fresh = document.getElementById("fresh");
const button = form.querySelector("[type=submit]");
const opener = form.querySelector("[aria-controls=options]");
const options = document.getElementById("options");
const composer = new Composer(form);
const isReadOnly = "readOnly" in form.dataset;
let running; // stops the question that is being answered
let failed; // the message that may be sent again, with its key

const lastTurn = () => [...document.querySelectorAll(".turn")].at(-1);

function chosen() {
  const fields = new FormData(form);
  const sources = [...fields.getAll("source"), fields.get("exact").trim()].filter(Boolean);
  return { sources, strict: fields.has("strict"), quoted: fields.has("quoted") };
}

const isOnlyAsking = ({ sources, strict, quoted } = chosen()) => isReadOnly || sources.length > 0 || strict || quoted;

async function say(text, files) {
  const message = JSON.stringify([text, ...files.map(({ name, size }) => [name, size])]);
  const key = failed?.message === message ? failed.key : newKey();
  const said = element("div", { className: "said" }, ...[...files.map(({ name }) => name), text].map((one) => element("p", {}, one)));
  const answer = element("div", { className: "answer", ariaBusy: "true" });
  const turn = fresh.appendChild(element("section", { className: "turn" }, said, answer));
  turn.scrollIntoView();
  try {
    const body = { text, key, files: await Promise.all(files.map(outbox.encoded)), ...chosen() };
    const result = await stream("/app/chat", body, (line) => answer.append(parsed(line)), running.signal);
    if (isReadOnly) {
      fresh.append(parsed(result.html));
      sessionStorage.thread = (sessionStorage.thread ?? "") + result.html;
    } else {
      tell({ notices: result.told });
      await refresh();
    }
    failed = null;
  } catch (error) {
    if (!running.signal.aborted) complain(error);
    failed = { message, key };
    composer.text = [text, composer.text].filter(Boolean).join("\n");
    composer.attach(files);
  }
  turn.remove();
  lastTurn()?.scrollIntoView();
  const cite = !failed && matchMedia("(min-width: 1100px)").matches && lastTurn()?.querySelector(".cite");
  if (cite) openSource(cite);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (running) return event.submitter && event.timeStamp - running.began > 1000 && isOnlyAsking() && running.abort();
  await composer.stopRecording();
  const [text, files] = [composer.text.trim(), composer.files];
  if (running || (!text && !files.length)) return composer.field.focus();
  composer.text = "";
  composer.keep([]);
  composer.onchange();
  closeSource();
  clearToasts(".problem");
  running = Object.assign(new AbortController(), { began: event.timeStamp });
  form.ariaBusy = "true";
  button.textContent = isOnlyAsking() ? _("Stop") : _("Send");
  await say(text, files);
  running = form.ariaBusy = null;
  button.textContent = _("Send");
});

composer.field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

for (const example of document.querySelectorAll("[data-example]")) {
  example.addEventListener("click", () => {
    composer.text = example.textContent;
    form.requestSubmit();
  });
}

opener.addEventListener("click", () => {
  options.hidden = !options.hidden;
  opener.ariaExpanded = String(!options.hidden);
});
options.addEventListener("input", () => opener.classList.toggle("set", isOnlyAsking()));

composer.onchange = () => (sessionStorage.message = composer.text);
composer.text ||= sessionStorage.message ?? "";
if (isReadOnly) fresh.append(parsed(sessionStorage.thread ?? ""));
if (matchMedia("(pointer: fine)").matches) composer.field.focus();
if (lastTurn()) scrollTo(0, document.body.scrollHeight);
