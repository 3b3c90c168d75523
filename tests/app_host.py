"""Real Chromium, with the board's page under the official AppBridge and the real server behind it."""

from contextlib import contextmanager
from functools import cache, partial

from anyio.from_thread import start_blocking_portal
from playwright.sync_api import expect, sync_playwright

from outside_tools import CHECKERS, chromium, npm_package, run_node

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
BUILD = """
const built = require("esbuild").buildSync({entryPoints: ["app_host.js"], bundle: true, minify: true, write: false});
console.log(built.outputFiles[0].text);
"""

expect.set_options(timeout=30_000)


@cache
def host_script():
    npm_package("@modelcontextprotocol/ext-apps")
    return run_node("--input-type=commonjs", "-e", BUILD, cwd=CHECKERS)


class Window:
    """The host's page, which shows one board at a time. Opening a page costs seconds, so tests share it."""

    def __init__(self, browser):
        self.browser = browser
        self.page = browser.new_page(reduced_motion="reduce")
        self.server = None
        self.errors, self.requests, self.calls, self.answers = [], [], [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.expose_function("server", self._pass_on)
        self.page.set_content('<body style="margin: 0">')
        self.page.add_script_tag(content=host_script())

    def _pass_on(self, tool, arguments):
        self.calls.append(tool)
        self.answers.append(self.server(tool, arguments))
        return self.answers[-1]

    def open(self, server, width, **opening):
        self.server, self.calls, self.answers = server, [], []
        self.page.set_viewport_size({"width": width, "height": 1300})
        self.page.evaluate("openApp", opening)

    def close(self):
        """What went wrong while the board was open: its errors, and whatever it tried to load."""
        self.page.evaluate("closeApp()")
        problems, self.errors, self.requests = self.errors + self.requests, [], []
        return problems

    @property
    def frame(self):
        return self.page.main_frame.child_frames[-1]

    def __getitem__(self, selector):
        return self.frame.locator(selector)

    def button(self, key):
        return self[f'[data-key="{key}"]']

    def reach(self, step):
        self[f'#board[data-step="{step}"]:not([aria-busy])'].wait_for()

    def told(self):
        return self.page.evaluate("told")


@contextmanager
def launched():
    path = chromium()
    with sync_playwright() as playwright:
        yield Window(playwright.chromium.launch(executable_path=path, args=QUIET))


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

    def show(self, seat, *, width=760, theme="light", **arguments):
        client = self.player.client
        (tool,) = [tool for tool in self.portal.call(client.list_tools).tools if tool.name == "show_board"]
        (document,) = self.portal.call(client.read_resource, tool.meta["ui"]["resourceUri"]).contents
        arguments |= {"seat": seat}
        result = self.raw("show_board", arguments)
        self.window.open(self.raw, width, html=document.text, input=arguments, result=result, theme=theme)
        return self.window


@contextmanager
def chat_with(window, connection):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(connection) as player:
        try:
            yield Chat(window, portal, player)
        finally:
            problems = window.close()
    assert problems == []
