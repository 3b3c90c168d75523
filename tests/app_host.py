"""Real Chromium, with the board's page under the official AppBridge and the real server behind it."""

import re
from contextlib import contextmanager
from functools import cache, partial

from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect, sync_playwright

from outside_tools import CHECKERS, chromium, npm_package, run_node

PHONE = {"width": 360, "height": 640}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Or each board costs a process, and each window draws an address bar that nobody sees.
    "--disable-features=IsolateSandboxedIframes,SpareRendererForSitePerProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI",
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--js-flags=--no-maglev --no-turbofan",  # no script here runs long enough to repay compiling
]
BUILD = """
const built = require("esbuild").buildSync({entryPoints: ["app_host.js"], bundle: true, minify: true, write: false});
console.log(built.outputFiles[0].text);
"""
IN_SIGHT = """(node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return [top + 2, bottom - 2].every((y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
WAIT_FOR = """(selector) => new Promise((resume, fail) => {
  const look = () => document.querySelector(selector) && (watcher.disconnect(), resume());
  const watcher = new MutationObserver(look);
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => fail(new Error(`No ${selector}: ${document.body.innerText}`)), 60_000);
  look();
})"""
TAP = f"""async (keys) => {{
  for (const key of keys) {{
    const button = document.querySelector(`[data-key="${{key}}"]:not([aria-disabled])`);
    if (!button || !({IN_SIGHT})(button)) throw new Error(`No ${{key}} in sight: ${{document.body.innerText}}`);
    button.click();
    await new Promise((resume) => setTimeout(resume));
    await ({WAIT_FOR})("#board:not([aria-busy])");
  }}
}}"""
# Without a graphics card, painting is most of the cost. The buttons are still laid out, and can be hit.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`#pot g { display: none } ${window === top ? ":root { opacity: 0 }" : ""}`);
  document.adoptedStyleSheets.push(sheet);
}"""
NEEDED = "#decision :is(button, input):not(.shelf-key), #gauges button, .to-do"
HIDDEN = f"""() => [...document.querySelectorAll("{NEEDED}")]
  .filter((node) => node.checkVisibility() && !({IN_SIGHT})(node))
  .map((node) => node.dataset.key ?? node.innerText)"""

expect.set_options(timeout=30_000)


def taps_to_spend(move, ways):
    """A few ways to spend rubies are listed, and many are put together."""
    if ways <= 6:
        return [f"way-{move.droplet}-{move.tubes}-{move.flask:d}"]
    return [
        *["droplet-more"] * move.droplet,
        *["tubes-more"] * move.tubes,
        *["flask-more"] * move.flask,
        "confirm",
    ]


@cache
def host_script():
    npm_package("@modelcontextprotocol/ext-apps")
    return run_node("--input-type=commonjs", "-e", BUILD, cwd=CHECKERS)


class Board:
    """The page, in a browser's tab or a host's frame."""

    def __init__(self, page):
        self.page = page

    @property
    def frame(self):
        return self.page.main_frame

    def __getitem__(self, selector):
        return self.frame.locator(selector)

    def button(self, key):
        return self[f'[data-key="{key}"]']

    def wait_for(self, selector):
        self.frame.evaluate(WAIT_FOR, selector)

    def reach(self, step):
        self.wait_for(f'#board[data-step="{step}"]:not([aria-busy])')

    def tap(self, *keys):
        """Press each button, which must be in sight, and wait for its move. Far cheaper than real clicks."""
        self.frame.evaluate(TAP, keys)

    def spare_the_paint(self):
        self.page.evaluate(UNPAINTED)
        self.frame.evaluate(UNPAINTED)

    def hidden(self):
        """What of the open decision can only be reached by scrolling, or is covered."""
        return self.frame.evaluate(HIDDEN)

    def faults(self):
        """What axe-core finds wrong for people with disabilities."""
        if not self.frame.evaluate("window.axe !== undefined"):
            self.frame.evaluate((npm_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
        found = self.frame.evaluate("axe.run({exclude: ['#pot', '.symbols']}, {resultTypes: ['violations']})")
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]]


class Window(Board):
    """The host's page, which shows one board at a time. Opening a page costs seconds, so tests share it."""

    def __init__(self, browser):
        super().__init__(browser.new_page())
        self.browser = browser
        self.server = None
        self.errors, self.requests, self.calls, self.answers = [], [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.expose_function("server", self._pass_on)
        self.page.set_content('<body style="margin: 0">')
        self.page.add_script_tag(content=host_script())

    def _pass_on(self, tool, arguments):
        if self.server is None:
            return None
        self.calls.append(tool)
        self.answers.append(self.server(tool, arguments))
        return self.answers[-1]

    def open(self, server, width, **opening):
        self.server, self.calls, self.answers = server, [], []
        if self.page.main_frame.child_frames:
            self.frame.evaluate("delete board.dataset.game")
        self.page.set_viewport_size({"width": width, "height": 800})
        self.page.evaluate("openApp", opening)

    def close(self):
        """The next board gets a page that has never been used."""
        self.page.evaluate("closeApp()")

    def leave(self):
        """What went wrong while the board was open: its errors, and whatever it tried to load."""
        self.page.evaluate("0")  # so that all events are in
        self.server = None
        problems, self.errors, self.requests = self.errors + self.requests, [], []
        return problems

    @property
    def frame(self):
        return self.page.main_frame.child_frames[-1]

    def told(self):
        return self.page.evaluate("told")


@contextmanager
def launched(paints=True):
    path = chromium()
    with sync_playwright() as playwright:
        chrome = playwright.chromium.launch(executable_path=path, args=QUIET)
        browser = chrome.new_context(viewport=PHONE, reduced_motion="reduce")
        if not paints:
            browser.add_init_script(UNPAINTED)
        yield Window(browser)


class Chat:
    """One conversation: the assistant's calls, and the board that it opens."""

    def __init__(self, window, portal, player):
        self.window, self.portal, self.player = window, portal, player

    def call(self, tool, **arguments):
        return self.portal.call(partial(self.player.call, tool, **arguments))

    def raw(self, tool, arguments):
        """As the page gets it from a host that drops the structured half."""
        result = self.portal.call(self.player.client.call_tool, tool, arguments)
        return result.model_dump(
            mode="json", by_alias=True, exclude_none=True, include={"content", "is_error"}
        )

    def show(self, seat, *, width=760, height=None, theme="light", **arguments):
        """With `height`, the host allows the board exactly that much."""
        context = {"theme": theme, "availableDisplayModes": ["inline", "fullscreen"]}
        context |= {"containerDimensions": {"height": height, "width": width}} if height else {}
        client = self.player.client
        (tool,) = [tool for tool in self.portal.call(client.list_tools).tools if tool.name == "show_board"]
        (document,) = self.portal.call(client.read_resource, tool.meta["ui"]["resourceUri"]).contents
        arguments |= {"seat": seat}
        result = self.raw("show_board", arguments)
        self.window.open(self.raw, width, html=document.text, input=arguments, result=result, context=context)
        game = re.match(r"Game (\S+)\.", result["content"][0]["text"])
        self.window.wait_for(f'#board[data-game="{game[1]}"][data-link="live"]' if game else "#link p")
        return self.window


@contextmanager
def chat_with(window, connection):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connection) as player:
        try:
            yield Chat(window, portal, player)
        finally:
            problems = window.leave()
    assert problems == []
