// The two ways to the server: through an MCP Apps host, or straight to `quacks-mcp play`.
// Both call `opened` with the arguments of `show_board`.

const PROTOCOL = "2026-01-26";
const textBlocks = (text) => [{ type: "text", text }];

function appHost(opened, closed) {
  const answers = new Map();
  const send = (message) => window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  let nextId = 1;
  let capabilities = {};

  function request(method, params) {
    return new Promise((resolve, reject) => {
      answers.set(nextId, { resolve, reject });
      send({ id: nextId++, method, params });
    });
  }

  function follow({ theme }) {
    if (theme) document.documentElement.dataset.theme = theme;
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
  request("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: PROTOCOL }).then((host) => {
    capabilities = host.hostCapabilities ?? {};
    follow(host.hostContext ?? {});
    send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const height = Math.ceil(document.body.getBoundingClientRect().height);
      send({ method: "ui/notifications/size-changed", params: { height } });
    }).observe(document.body);
  });

  return {
    call: (name, args) => request("tools/call", { name, arguments: args }),
    canPrompt: () => Boolean(capabilities.message),
    prompt: (text) => request("ui/message", { role: "user", content: textBlocks(text) }),
    tell(text) {
      // The game goes on even if the host will not listen.
      request("ui/update-model-context", { content: textBlocks(text) }).catch(() => {});
    },
    remember() {},
  };
}

function browserHost(opened) {
  document.documentElement.classList.add("alone");
  window.addEventListener("hashchange", () => location.reload());
  queueMicrotask(() => opened(Object.fromEntries(new URLSearchParams(location.hash.slice(1)))));
  return {
    async call(name, args) {
      const body = JSON.stringify({ name, arguments: args });
      const response = await fetch("call", { method: "POST", headers: { "content-type": "application/json" }, body });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
    canPrompt: () => false,
    tell() {},
    remember: (seat) => history.replaceState(null, "", `#${new URLSearchParams({ seat })}`),
  };
}
