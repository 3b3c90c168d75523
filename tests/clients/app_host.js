// A chat program in miniature: the official AppBridge, with the App in a sandboxed frame.
// The test supplies `window.server`, which passes a tool call to the real server.

import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

window.closeApp = async () => {
  const frame = document.querySelector("iframe");
  if (!frame) return;
  await window.bridge.teardownResource({});
  await window.bridge.close();
  frame.remove();
};

// A frame that is still open is given the new seat, which costs a fifth of loading another.
window.openApp = async ({ html, input, result, context }) => {
  window.told = [];
  window.messages = [];
  if (document.querySelector("iframe")) {
    window.bridge.setHostContext({ containerDimensions: {}, ...context });
    return window.bridge.sendToolInput({ arguments: input });
  }
  const frame = document.createElement("iframe");
  frame.title = "App";
  frame.sandbox = "allow-scripts";
  frame.style = "display: block; width: 100%; border: 0";
  document.body.append(frame);

  const capabilities = { serverTools: {}, updateModelContext: { text: {} }, message: { text: {} } };
  const bridge = new AppBridge(null, { name: "test-host", version: "1" }, capabilities, { hostContext: context });
  bridge.oncalltool = (params) => window.server(params.name, params.arguments);
  bridge.onupdatemodelcontext = async ({ content }) => (window.told.push(content[0].text), {});
  bridge.onmessage = async ({ content }) => (window.messages.push(content[0].text), {});
  let mode = "inline";
  bridge.onsizechange = ({ height }) => mode === "inline" && (frame.style.height = `${height}px`);
  bridge.onrequestdisplaymode = async (wish) => {
    mode = wish.mode;
    if (mode === "fullscreen") frame.style.height = "100vh";
    return { mode };
  };
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input });
    await bridge.sendToolResult(result);
  };
  window.bridge = bridge;
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  await new Promise((loaded) => Object.assign(frame, { onload: loaded, srcdoc: html }));
};
