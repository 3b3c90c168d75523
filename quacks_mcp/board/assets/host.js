// The two ways to the server: through an MCP Apps host, or straight to `quacks-mcp play`.
// Both call `opened` with the arguments of `show_board`. A place stands for a seat: its key, or its address.

const PROTOCOL = "2026-01-26";
const INLINE_HEIGHT = 500; // Claude's guidance for a page in the chat
const textBlocks = (text) => [{ type: "text", text }];

class Refused extends Error {}
class Outdated extends Refused {}

function textOf(result) {
  const text = result.content.map((block) => block.text ?? "").join("");
  if (result.isError) throw new Refused(text);
  return text;
}

function appHost(opened, changed, closed) {
  const answers = new Map();
  const send = (message) => window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  let nextId = 1;
  const context = {};
  let capabilities = {};

  function request(method, params) {
    return new Promise((resolve, reject) => {
      answers.set(nextId, { resolve, reject });
      send({ id: nextId++, method, params });
    });
  }

  function follow(changes) {
    const { theme, displayMode, containerDimensions: room, safeAreaInsets: insets } = Object.assign(context, changes);
    const root = document.documentElement;
    const inline = room?.height ?? Math.min(INLINE_HEIGHT, room?.maxHeight ?? INLINE_HEIGHT);
    if (theme) root.dataset.theme = theme;
    root.style.setProperty("--height", displayMode === "fullscreen" ? "100dvh" : `${inline}px`);
    for (const side of ["top", "bottom"]) root.style.setProperty(`--${side}`, `${insets?.[side] ?? 0}px`);
    changed();
  }

  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params, result, error } = data;
    if (!method) {
      const answer = answers.get(id);
      answers.delete(id);
      if (error) answer?.reject(new Error(error.message));
      else answer?.resolve(result);
    } else if (method === "ui/notifications/tool-input") opened(params.arguments ?? {});
    else if (method === "ui/notifications/host-context-changed") follow(params);
    else if (method === "ui/resource-teardown" || method === "ping") {
      if (method !== "ping") closed();
      send({ id, result: {} });
    } else if (id !== undefined) send({ id, error: { code: -32601, message: "Method not found" } });
  });

  const appInfo = { name: "quacks-board", version: "1" };
  const appCapabilities = { availableDisplayModes: ["inline", "fullscreen"] };
  request("ui/initialize", { appInfo, appCapabilities, protocolVersion: PROTOCOL }).then((host) => {
    capabilities = host.hostCapabilities ?? {};
    follow(host.hostContext ?? {});
    send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      send({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
  });

  async function begin(name, args) {
    const started = await request("tools/call", { name, arguments: args });
    // Some hosts drop the structured half.
    return started.structuredContent?.seat ?? textOf(started).match(/seat=(\S+)/)[1];
  }

  return {
    call: (name, args) => request("tools/call", { name, arguments: args }),
    canPrompt: () => Boolean(capabilities.message),
    prompt: (text) => request("ui/message", { role: "user", content: textBlocks(text) }),
    tell(text) {
      // The game goes on even if the host will not listen.
      request("ui/update-model-context", { content: textBlocks(text) }).catch(() => {});
    },
    again: (settings) => begin("new_game", settings),
    practice: (wish, fromHere = true) => begin("practice", fromHere ? { seat, ...wish } : wish),
    place: () => seat,
    enter: (place) => opened({ seat: place }),
    wayBack: () => "It is saved. If this lasts, ask the assistant to show the board again.",
    isFullscreen: () => context.displayMode === "fullscreen",
    canResize: () => Boolean(context.availableDisplayModes?.includes("fullscreen")),
    async resize() {
      const { mode } = await request("ui/request-display-mode", { mode: this.isFullscreen() ? "inline" : "fullscreen" });
      follow({ displayMode: mode });
    },
  };
}

function browserHost(opened) {
  document.documentElement.classList.add("alone");
  window.addEventListener("popstate", () => location.reload());
  // The address itself stands for a seat, so it need not name one.
  const arrive = () => opened({ seat: "", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
  queueMicrotask(arrive);

  async function post(path, data) {
    const response = await fetch(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(data) });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  return {
    call: (name, args) => post("call", { name, arguments: args }),
    canPrompt: () => false,
    tell() {},
    again: async (_, easier = false) => textOf(await post("again", { easier })),
    practice: async (wish, fromHere = true) => textOf(await post("practice", { ...wish, from_here: fromHere })),
    place: () => location.pathname + location.hash,
    enter(place) {
      history.pushState(null, "", place);
      arrive();
    },
    wayBack(game = "GAME") {
      const lan = !["127.0.0.1", "localhost"].includes(location.hostname) && `--lan --address ${location.hostname}`;
      const command = ["quacks-mcp play", game, watching && "--watch", lan, `--port ${location.port}`].filter(Boolean).join(" ");
      return ["It is saved. If the program was closed, run ", html("code", {}, command), " on its computer, and this page will carry on."];
    },
    canResize: () => false,
  };
}
