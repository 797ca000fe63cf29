// The page is drawn on the server. This script shows what arrives, and sends what is clicked.

/**
 * @typedef {object} Frame One message from the server. A heartbeat has none of these.
 * @property {(string | [number, number])[]} [patch] New text, and runs of tokens to keep.
 * @property {{title: string, path: string, language: string, version: string}} [head]
 * @property {{name: string, text: string}} [download]
 * @property {boolean} [is_final] Do not connect again until the user asks.
 */

/** The server sends something every ten seconds, and answers a click at once. */
const MAX_SILENCE_MS = 25_000;
const MAX_ANSWER_MS = 4_000;
const MAX_RETRY_MS = 4_000;
const ARROWS = new Map([["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]], ["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]]]);

/** The keys that press a button, as they do in a terminal. */
const SHORTCUTS = new Map([["u", "undo"], ["t", "hint"], ["b", "claim"], ["Escape", "cancel"]]);

const home = new URL(document.baseURI);
/** @type {WebSocket | undefined} */
let socket;
/** @type {string[]} The page as the server knows it, cut after each ">". */
let tokens = [];
let isFinal = false;
let failures = 0;
/** It connects again when it runs out. */
let watchdog = 0;
let shownAt = 0;
/** The point that a finger has touched once, and the one that the keyboard is on. */
let aimed = "";
let focused = "";
let wasTouched = false;

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
/** @param {URL | Location} address */
const pathOf = (address) => address.pathname.slice(home.pathname.length);
/** @param {Element} place */
const nameOf = (place) => place.getAttribute("value") ?? "";

/** @param {number} delay */
function reconnectIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, delay);
}

function connect() {
  const address = new URL("socket", home);
  address.protocol = home.protocol.replace("http", "ws");
  address.search = String(new URLSearchParams({ page: pathOf(location), language: localStorage.getItem("language") ?? "" }));
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    document.body.classList.add("offline");
  }
  [socket, tokens, isFinal] = [new WebSocket(address), [], false];
  reconnectIn(2 * MAX_ANSWER_MS);
  socket.onmessage = (event) => {
    reconnectIn(MAX_SILENCE_MS);
    receive(JSON.parse(event.data));
  };
  socket.onclose = () => {
    clearTimeout(watchdog);
    if (!isFinal) {
      document.body.classList.add("offline");
      reconnectIn(Math.min(MAX_RETRY_MS, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
    }
  };
}

/**
 * @param {string} control
 * @param {string} value
 */
function send(control, value) {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify([control, value]));
    // After a change of network the socket still looks open, and only silence tells.
    reconnectIn(MAX_ANSWER_MS);
  }
}

/** @param {Frame} frame */
function receive({ patch, head, download, is_final }) {
  isFinal = is_final ?? false;
  if (head) {
    if (!import.meta.url.includes(head.version)) return location.reload();
    if (head.path !== pathOf(location)) {
      // The back button leads to the home page, and not through every room.
      history[pathOf(location) ? "replaceState" : "pushState"](null, "", new URL(`./${head.path}`, home));
      scrollTo(0, 0);
    }
    [document.title, document.documentElement.lang, failures] = [head.title, head.language, 0];
  }
  if (patch) {
    const html = patch.map((part) => (typeof part === "string" ? part : tokens.slice(part[0], part[0] + part[1]).join(""))).join("");
    tokens = html.match(/[^>]*>/g) ?? [];
    show(html);
  }
  if (download) {
    const href = URL.createObjectURL(new Blob([download.text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: download.name }).click();
  }
}

/** @param {string} html */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const wasAsked = all("#cancel").length > 0;
  morph(document.body, template.content);
  document.body.classList.remove("offline");
  shownAt = performance.now();
  showCursor();
  // The focus goes to a new question, and then back to the board.
  const [cancel] = all("#cancel");
  if (wasAsked !== Boolean(cancel) && !wasTouched) (cancel ?? all(".places [tabindex='0']")[0])?.focus();
}

/**
 * Changes the children of `old` into those of `fresh` in place, so that the focus stays where it is.
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  const [have, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  have.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((next, at) => {
    const node = have[at];
    if (!node) {
      old.appendChild(next);
    } else if (node instanceof Element && next instanceof Element && node.tagName === next.tagName && node.id === next.id) {
      const changesValue = node instanceof HTMLInputElement && node.getAttribute("value") !== next.getAttribute("value");
      for (const name of new Set([...node.getAttributeNames(), ...next.getAttributeNames()])) {
        const value = next.getAttribute(name);
        // Whether a fold is open, and where Tab stops on a board, is this script's own business.
        if (name === "open" || name === "tabindex" || value === node.getAttribute(name)) continue;
        if (value === null) node.removeAttribute(name);
        else node.setAttribute(name, value);
      }
      morph(node, next);
      if (changesValue) node.value = node.defaultValue;
      if (node instanceof HTMLOptionElement) node.selected = node.defaultSelected;
    } else if (!node.isEqualNode(next)) {
      node.replaceWith(next);
    }
  });
}

/** Marks the touched point, and makes the board one stop for the Tab key. */
function showCursor() {
  const places = all(".places button");
  const stop = places.find((place) => nameOf(place) === focused) ?? places[places.length >> 1];
  if (!places.some((place) => nameOf(place) === aimed && place.matches(":not(.piece)"))) aimed = "";
  for (const place of places) {
    place.tabIndex = place === stop ? 0 : -1;
    place.toggleAttribute("data-aimed", nameOf(place) === aimed);
  }
  all("#place").forEach((button) => (button.dataset.point = aimed));
}

function showClocks() {
  for (const clock of all(".clock[data-left]")) {
    const left = Math.max(0, Number(clock.dataset.left) - (performance.now() - shownAt));
    const text = new Date(Math.ceil(left / 1000) * 1000).toISOString().slice(11, 19).replace(/^0?(0:0?)?/, "");
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("low", left <= Number(clock.dataset.low));
  }
}

/** @param {HTMLButtonElement} button */
function press(button) {
  const { id, name, value } = button;
  // A Gomoku point is smaller than a finger, so a first touch only aims.
  const onlyAims = wasTouched && aimed !== value && button.matches(".gomoku button:not(.piece)");
  if (id === "again") connect();
  else if (id === "copy") copyLink(button);
  else if (id === "place") send("play", aimed);
  else if (name && !onlyAims) send(name, value);
  if (name === "language") localStorage.setItem("language", value);
  button.closest("details")?.removeAttribute("open");
  aimed = onlyAims ? value : "";
  if (button.matches(".places *")) focused = value;
  showCursor();
}

/** @param {HTMLElement} button */
function copyLink(button) {
  /** @type {HTMLInputElement} */ (all("#link")[0]).select();
  // The newer clipboard interface is missing on a home network, which has no HTTPS.
  if (document.execCommand("copy")) button.textContent = button.dataset.done ?? "";
}

addEventListener("pointerdown", (event) => (wasTouched = event.pointerType !== "mouse"));

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target).closest("a[href]:not([target]), button");
  if (target instanceof HTMLButtonElement) {
    press(target);
  } else if (target instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    send("go", pathOf(new URL(target.href)));
  }
});

addEventListener("change", ({ target }) => {
  // A field in a form waits for that form's button.
  if (target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && !target.form)) send(target.name, target.value);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  for (const [name, value] of new FormData(/** @type {HTMLFormElement} */ (event.target))) send(name, String(value));
});

addEventListener("keydown", (event) => {
  wasTouched = false;
  const [places, step] = [all(".places button"), ARROWS.get(event.key)];
  if (event.altKey || event.ctrlKey || event.metaKey || document.activeElement?.matches("input, select")) return;
  if (!step) return all(`button[name="${SHORTCUTS.get(event.key)}"]`)[0]?.click();
  const at = places.findIndex((place) => place === document.activeElement);
  if (!places.length) return step[1] ? all(".steps button")[step[1] < 0 ? 1 : 2]?.click() : undefined;
  const columns = Number(places[0].parentElement?.dataset.columns);
  const column = (at % columns) + step[1];
  const next = at < 0 ? places.find((place) => place.tabIndex === 0) : column >= 0 && column < columns && places[at + step[0] * columns + step[1]];
  event.preventDefault();
  if (next) {
    focused = nameOf(next);
    showCursor();
    next.focus();
  }
});

// This event does not bubble, so it is caught on its way down.
addEventListener("toggle", ({ target }) => target instanceof HTMLDetailsElement && target.open && target.scrollIntoView({ block: "nearest" }), true);
addEventListener("popstate", () => send("go", pathOf(location)));
addEventListener("online", connect);
addEventListener("hashchange", () => location.reload());
// A phone that wakes may have lost its socket without being told.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  if (socket?.readyState === WebSocket.OPEN) send("ping", "");
  else connect();
});
setInterval(showClocks, 200);

const invitation = /^#key=(\w+)/.exec(location.hash)?.[1];
if (invitation) {
  await fetch("join", { method: "POST", headers: { authorization: `Bearer ${invitation}` } });
  history.replaceState(null, "", location.pathname);
}
connect();
