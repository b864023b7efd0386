// The box that a thought or a question is typed or spoken into, and the files that go with it.
import { _ } from "./server.js";
import { element, fit, toast } from "./view.js";

export const MAX_BYTES = 32 * 1024 * 1024;
export const MAX_FILES = 20;
const ENDINGS = { "audio/webm": "weba", "audio/ogg": "ogg", "audio/mp4": "m4a" };
const BITS_PER_SECOND = 48_000; // which puts an hour and a half into MAX_BYTES
const LONGEST_RECORDING_MS = 80 * 60 * 1000;

export class Composer {
  files = [];
  onchange = () => {};

  constructor(form) {
    this.form = form;
    this.field = form.elements.text;
    const picker = form.querySelector("[type=file]");
    picker.addEventListener("change", () => {
      this.attach(picker.files);
      picker.value = "";
    });
    this.field.addEventListener("input", () => (fit(this.field), this.onchange()));
    this.field.addEventListener("paste", ({ clipboardData }) => {
      if (!clipboardData.getData("text/plain")) this.attach(clipboardData.files); // copied text may come with a picture
    });
    form.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    form.addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length) event.preventDefault();
      this.attach(event.dataTransfer.files);
    });
    form.querySelector(".record")?.addEventListener("click", () => (this.recorder ? form.requestSubmit() : this.record()));
    form.querySelector(".discard")?.addEventListener("click", () => this.stopRecording(false));
    addEventListener("beforeunload", (event) => this.recorder && event.preventDefault());
  }

  get text() {
    return this.field.value;
  }

  set text(text) {
    this.field.value = text;
    fit(this.field);
  }

  attach(files) {
    for (const file of files) {
      if (file.size > MAX_BYTES) toast(_("{name} is larger than 32 MB.", { name: file.name }), "problem");
      else this.keep([...this.files, file]);
    }
    this.onchange();
  }

  keep(files) {
    this.files = files;
    const chips = files.map((file) => {
      const onclick = () => (this.keep(this.files.filter((other) => other !== file)), this.onchange());
      const properties = { type: "button", className: "chip", ariaLabel: _("Remove {name}", { name: file.name }), onclick };
      return element("li", {}, element("button", properties, element("span", {}, file.name), "×"));
    });
    this.form.querySelector(".attached").replaceChildren(...chips);
  }

  async record() {
    if (!navigator.mediaDevices) return toast(_("A browser allows the microphone only over HTTPS."), "problem");
    const sound = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => null);
    if (!sound) return toast(_("The microphone cannot be used. Allow it for this site, and try again."), "problem");
    if (this.recorder) return sound.getTracks().forEach((track) => track.stop()); // it was pressed twice
    const mimeType = Object.keys(ENDINGS).find((type) => MediaRecorder.isTypeSupported(type));
    const recorder = (this.recorder = new MediaRecorder(sound, { mimeType, audioBitsPerSecond: BITS_PER_SECOND }));
    const [began, clock] = [Date.now(), this.form.querySelector(".recording time")];
    this.recorded = new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => resolve(new File([data], `voice.${ENDINGS[mimeType]}`, { type: mimeType }));
    });
    recorder.onstop = () => this.recorder === recorder && this.stopRecording(); // as when a call takes the microphone
    this.clock = setInterval(() => {
      const seconds = Math.floor((Date.now() - began) / 1000);
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (Date.now() - began > LONGEST_RECORDING_MS) this.form.requestSubmit();
    }, 250);
    clock.textContent = "0:00";
    recorder.start();
    this.showRecording(true);
  }

  // The recording, if there is one, becomes one of the files.
  async stopRecording(isKept = true) {
    const { recorder } = this;
    if (!recorder) return;
    this.recorder = null;
    clearInterval(this.clock);
    recorder.stop();
    const file = await this.recorded;
    for (const track of recorder.stream.getTracks()) track.stop();
    this.showRecording(false);
    if (isKept && file.size) this.attach([file]);
  }

  showRecording(isOn) {
    const button = this.form.querySelector(".record");
    button.title = button.ariaLabel = isOn ? _("Stop and send") : _("Record");
    button.querySelector("use").setAttribute("href", `/app/static/icons.svg#${isOn ? "stop" : "microphone"}`);
    this.form.querySelector(".recording").hidden = !isOn;
  }
}
