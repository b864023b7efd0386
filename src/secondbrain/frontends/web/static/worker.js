// The service worker: a page to capture on with no connection, what other apps share, and sending in the background.
// It keeps our scripts and one empty page. No note is ever stored in the browser.
importScripts("outbox.js");

const OFFLINE = "/app/offline";
const FILES = ["style.css", "icons.svg", "logo.svg", "page.js", "server.js", "view.js", "outbox.js", "capture.js", "composer.js"];
const PATIENCE_MS = 4000;

const keep = async () => (await caches.open("shell")).addAll([OFFLINE, ...FILES.map((name) => `/app/static/${name}`)]);

// Resolves on a connection that neither works nor fails. A server that is only slow is waited for.
async function silence() {
  await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const probe = fetch("/app/static/logo.svg", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
  return new Promise((resolve) => probe.catch(() => resolve(null)));
}

async function visit(event) {
  const isToday = new URL(event.request.url).pathname === "/";
  const offline = await caches.match(OFFLINE);
  // A request of its own: passed on, a link from another site would no longer look like a visit, and be refused.
  const asking = fetch(event.request.url, { redirect: "manual", headers: event.request.headers });
  const response = await Promise.race([asking.catch(() => null), ...(offline ? [silence()] : [])]);
  if (isToday && response?.ok) event.waitUntil(keep().catch(() => {}));
  const isFromProxy = response?.status >= 502 && !response.headers.has("Content-Security-Policy");
  return response && !isFromProxy ? response : (offline ?? response ?? Response.error());
}

// Any site could post a form here, so what is shared only fills the capture box, and the user sends it.
async function share(request) {
  const [shared, draft] = [await request.formData(), await outbox.draft()];
  const parts = ["title", "text", "url"].map((name) => String(shared.get(name) ?? "").trim());
  const words = parts.filter((part, place) => !parts.some((other, at) => other.includes(part) && (other !== part || at < place)));
  const files = shared.getAll("files").filter((file) => file.size);
  await outbox.keepDraft([draft.text, ...words].filter(Boolean).join("\n"), [...draft.files, ...files]);
  return Response.redirect("/", 303);
}

addEventListener("install", (event) => event.waitUntil(keep().then(skipWaiting)));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (pathname === "/app/share" && request.method === "POST") event.respondWith(share(request));
  else if (request.method !== "GET") return;
  else if (request.destination === "document" && /^\/($|app\/(?!files\/|connections\/))/.test(pathname)) event.respondWith(visit(event));
  else if (pathname.startsWith("/app/static/")) event.respondWith(fetch(request).catch(() => caches.match(pathname)));
});

// The browser tries again later if this fails.
addEventListener("sync", (event) => {
  const isDone = async () => (await outbox.waiting()).every(({ refusal }) => refusal) || Promise.reject(new Error("Captures wait."));
  event.waitUntil(outbox.send().then(isDone));
});
