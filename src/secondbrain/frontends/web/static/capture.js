// The capture box. What it holds is on this device's disk until the server has it on its own.
import "./outbox.js";
import { Composer, MAX_BYTES, MAX_FILES } from "./composer.js";
import { _, newKey } from "./server.js";
import { clearToasts, complain, element, refresh, tell } from "./view.js";

const form = document.getElementById("capture");
const composer = new Composer(form);

function putInBox({ text, files }) {
  composer.text = [text, composer.text].filter(Boolean).join("\n");
  composer.attach(files);
}

// One request carries only so much. The caption goes with the first.
function captures(text, files) {
  const made = [{ key: newKey(), text, files: [], at: Date.now() }];
  for (const file of files) {
    const together = [...made.at(-1).files, file];
    const fits = together.length <= MAX_FILES && together.reduce((sum, { size }) => sum + size, 0) <= MAX_BYTES;
    if (fits) made.at(-1).files = together;
    else made.push({ key: newKey(), text: "", files: [file], at: Date.now() + made.length });
  }
  return made;
}

async function showWaiting() {
  const waiting = await outbox.waiting();
  const delay = waiting.find(({ refusal }) => !refusal)?.delay; // what holds up the first holds up all
  const rows = waiting.map((capture) => {
    const { key, text, files, refusal } = capture;
    const state = refusal || (delay === undefined ? _("Sending…") : delay || _("Waiting for a connection"));
    const words = element("p", {}, [text, ...files.map(({ name }) => name)].filter(Boolean).join(" · "));
    const row = element("li", { className: refusal ? "refused" : "" }, element("div", {}, words, element("small", {}, state)));
    // Only a refused one is surely not on the server, and so can be taken back without being doubled.
    if (refusal) row.append(element("button", { onclick: () => (putInBox(capture), outbox.remove(key)) }, _("Edit")));
    return row;
  });
  document.getElementById("outbox").replaceChildren(...rows);
}

async function sendWaiting() {
  const sent = await outbox.send();
  sent.forEach(tell);
  if (sent.length) await refresh();
  if ((await outbox.waiting()).length) (await navigator.serviceWorker?.getRegistration())?.sync?.register("captures").catch(() => {});
}

composer.field.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await composer.stopRecording();
  const { text, files } = composer;
  if (!text.trim() && !files.length) return composer.field.focus();
  composer.text = "";
  composer.keep([]);
  clearToasts(".problem");
  try {
    // A picked file is only a pointer to the disk, which may lead nowhere by the time that there is a connection.
    const copies = await Promise.all(files.map(async (file) => new File([await file.arrayBuffer()], file.name)));
    await outbox.add(captures(text, copies));
  } catch (error) {
    putInBox({ text, files });
    return complain(error);
  }
  await sendWaiting();
});

addEventListener("outbox", showWaiting);
if (matchMedia("(pointer: fine)").matches) composer.field.focus(); // on a phone the keyboard would cover the day
const draft = await outbox.draft();
composer.onchange = () => outbox.keepDraft(composer.text, composer.files);
if (draft.text || draft.files.length) putInBox(draft);
await showWaiting();
await sendWaiting();
