// Ask and chat: sending, and the thread of answers.
import { answerLine, answerParts, closeSource } from "./answer.js";
import { Composer, encoded } from "./composer.js";
import { newKey, send, stream } from "./server.js";
import { complain, element } from "./view.js";

const form = document.getElementById("ask");
const turns = document.getElementById("turns");
const button = form.querySelector("[type=submit]");
const label = button.textContent;
const composer = new Composer(form);
const isChat = form.dataset.mode === "chat";
let running; // stops the question that is being answered
let failed; // the message that may be sent again, with its key

function addTurn(text, names = []) {
  const said = element("p", { className: "said" }, text, ...names.map((name) => element("small", {}, name)));
  const answer = element("div", { className: "answer" });
  turns.append(element("section", { className: "turn" }, said, answer));
  return answer;
}

function question(text) {
  const fields = new FormData(form);
  const sources = [...fields.getAll("source"), fields.get("exact").trim()].filter(Boolean);
  return { question: text, sources, strict: fields.has("strict"), quoted: fields.has("quoted") };
}

// A tap says the answer, as if it were typed. So only the latest reply can offer it.
function offerAnswers({ questions: [asked] = [] }) {
  if (!asked) return;
  const choices = asked.choices.map((name, index) => [name, String(index + 1)]);
  const answers = choices.length ? [...choices, ["None of these", "no"]] : [["Yes", "yes"], ["No", "no"]];
  const chips = answers.map(([name, words]) => element("button", { className: "chip", onclick: () => say(words) }, name));
  turns.lastElementChild.querySelector(".answer").append(element("div", { className: "row wraps choices" }, ...chips));
}

async function submit(text, files) {
  turns.querySelector(".choices")?.remove();
  const key = failed?.text === text ? failed.key : newKey();
  const uploaded = files.map((file) => file.name);
  const answer = addTurn(text, uploaded);
  answer.ariaBusy = "true";
  answer.parentElement.scrollIntoView();
  try {
    const body = { ...(isChat ? { message: text, key } : question(text)), files: await Promise.all(files.map(encoded)) };
    const onLine = (line) => answer.append(answerLine(line));
    const result = { ...(await stream(`/${form.dataset.mode}`, body, onLine, running.signal)), uploaded };
    answer.replaceChildren(...answerParts(result));
    offerAnswers(result);
    failed = null;
    if (isChat) composer.keep([]); // the conversation remembers them, while each question stands alone
    else rememberAnswer(text, result);
    if (matchMedia("(min-width: 1100px)").matches) answer.querySelector(".cite")?.click();
  } catch (error) {
    answer.append(element("p", { className: "notice" }, running.signal.aborted ? "Stopped." : error.message));
    failed = { text, key };
    composer.text ||= text;
  }
  answer.ariaBusy = null;
  answer.parentElement.scrollIntoView();
}

// So that Back from a note returns to the answers.
function rememberAnswer(message, reply) {
  history.replaceState([...(history.state ?? []), { message, reply }].slice(-20), "");
}

async function say(text, files = []) {
  closeSource();
  running = new AbortController();
  button.textContent = isChat ? label : "Stop";
  await submit(text, files);
  running = null;
  button.textContent = label;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (running) return event.submitter && !isChat && running.abort();
  const text = composer.text.trim();
  if (!text) return composer.field.focus();
  composer.text = "";
  say(text, composer.files);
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

const opener = form.querySelector("[aria-controls=options]");
const options = document.getElementById("options");
opener?.addEventListener("click", () => {
  options.hidden = !options.hidden;
  opener.ariaExpanded = String(!options.hidden);
});
options?.addEventListener("input", () => opener.classList.toggle("set", question("").sources.length > 0));

document.getElementById("forget")?.addEventListener("click", () => {
  if (!confirm("Forget this chat? What it wrote to your vault stays.")) return;
  send("/chat", undefined, "DELETE").then(() => location.reload(), complain);
});

try {
  const earlier = isChat ? (await send("/chat", undefined, "GET")).exchanges : (history.state ?? []);
  const newer = [...turns.children];
  for (const { message, reply } of earlier) addTurn(message).append(...answerParts(reply));
  turns.append(...newer);
  if (earlier.length && !newer.length) offerAnswers(earlier.at(-1).reply);
  turns.lastElementChild?.scrollIntoView();
} catch (error) {
  complain(error);
}
