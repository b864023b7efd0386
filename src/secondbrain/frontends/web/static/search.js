// Moving through the results, and coming back to the one that was opened.

const hits = () => [...document.querySelectorAll(".hits a")];

document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [document.querySelector("[name=q]"), ...document.querySelectorAll("#results .chip"), ...hits()];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

document.addEventListener("click", ({ target }) => {
  const hit = target.closest(".found")?.querySelector(".hits a");
  if (hit) history.replaceState({ opened: (target.closest(".hits a") ?? hit).href, scrollY }, "");
});

const opened = hits().find(({ href }) => href === history.state?.opened);
if (opened) {
  scrollTo(0, history.state.scrollY);
  opened.focus();
}
