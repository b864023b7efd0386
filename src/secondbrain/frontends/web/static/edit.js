// Editing a note. The browser asks before it leaves words that are not saved.

const form = document.getElementById("note");
let isSaved = false;

form.addEventListener("saved", () => (isSaved = true));
addEventListener("beforeunload", (event) => {
  if (!isSaved && form.elements.text.value !== form.elements.base.value) event.preventDefault();
});
