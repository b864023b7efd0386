// Requests to our own server. A failure is thrown as an Error whose message can be shown.

const words = JSON.parse(document.getElementById("words").textContent);

// The server finds each text that is given to this function, and sends it in the page's language.
export const _ = (text, values = {}) => words[text].replace(/{(\w+)}/g, (_whole, name) => values[name]);

export async function request(url, { method = "GET", body, signal } = {}) {
  let response;
  try {
    response = await fetch(url, { method, signal, body: body && JSON.stringify(body) });
  } catch (error) {
    throw signal?.aborted ? error : new Error(_("The server cannot be reached. Try again."));
  }
  if (response.status === 401) location.reload(); // which leads to the sign-in page
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.error ?? _("The server answered {status}.", { status: response.status }));
}

export async function send(url, body, method = "POST") {
  return (await request(url, { method, body })).json();
}

// Calls `onLine` with each line of an answer, and gives the result.
export async function stream(url, body, onLine, signal) {
  const response = await request(url, { method: "POST", body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ; ) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw new Error(_("The connection broke before the answer was complete."));
    const lines = (pending + value).split("\n");
    pending = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.error) throw new Error(event.error);
      if (event.result) return event.result;
      onLine(event.line);
    }
  }
}

// `crypto.randomUUID` is missing on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
