// What this device keeps: the draft, and the captures that the server does not have yet.
// Pages and the service worker both use it, and not every browser lets a worker import a module, so it sets a global.

self.outbox = (() => {
  const DRAFT = "draft";
  const changes = new BroadcastChannel("outbox");
  const result = (request) =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
  const opening = indexedDB.open("secondbrain", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("captures", { keyPath: "key" });
  const database = result(opening);

  const all = async () => result((await database).transaction("captures").objectStore("captures").getAll());

  // Resolves once it is on the disk.
  async function write(change) {
    const transaction = (await database).transaction("captures", "readwrite", { durability: "strict" });
    change(transaction.objectStore("captures"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  }

  async function changed(change) {
    await write(change);
    changes.postMessage(null);
    self.dispatchEvent(new Event("outbox"));
  }
  changes.onmessage = () => self.dispatchEvent(new Event("outbox"));

  const encoded = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ name: file.name, content: reader.result.slice(reader.result.lastIndexOf(",") + 1) });
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(file);
    });

  const waiting = async () => (await all()).filter(({ key }) => key !== DRAFT).sort((a, b) => a.at - b.at);

  // The server keeps a capture once however often its key arrives, so a lost reply only means another try.
  async function sendAll() {
    const replies = [];
    for (const capture of (await waiting()).filter(({ refusal }) => !refusal)) {
      const { key, text, at } = capture;
      const files = await Promise.all(capture.files.map(encoded));
      const body = JSON.stringify({ key, text, files, age: Math.max(Date.now() - at, 0) / 1000 });
      const response = await fetch("/app/captures", { method: "POST", body }).catch(() => null);
      const reply = await response?.json().catch(() => null);
      if (response?.ok && reply) {
        await changed((store) => store.delete(key));
        replies.push(reply);
        continue;
      }
      const refusal = [400, 413].includes(response?.status) ? (reply?.error ?? String(response.status)) : "";
      if (refusal || capture.delay !== (reply?.error ?? "")) {
        await changed((store) => store.put({ ...capture, refusal, delay: reply?.error ?? "" }));
      }
      if (!refusal) break; // the others keep their order
    }
    return replies;
  }

  let sending = Promise.resolve();
  return {
    encoded,
    waiting,
    send: () => (sending = sending.then(sendAll, sendAll)),
    add: (captures) => changed((store) => (captures.forEach((one) => store.put(one)), store.delete(DRAFT))),
    remove: (key) => changed((store) => store.delete(key)),
    draft: async () => (await all()).find(({ key }) => key === DRAFT) ?? { text: "", files: [] },
    keepDraft: (text, files) => write((store) => store.put({ key: DRAFT, text, files })),
  };
})();
