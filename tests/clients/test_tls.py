"""The set-up in docs/hosting.md, through a real Caddy. Everything listens and connects on loopback only."""

import http.client
import json
import os
import re
import socket
import ssl
import subprocess
from contextlib import closing, contextmanager, suppress

from hosted import PATIENCE, Web, request, tool_request, until
from outside_tools import ROOT, caddy

NAME = "quacks.example.org"
GUIDE = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
# No public certificate, no other listener, and nothing added to this machine's trust.
ON_LOOPBACK = """{{
    admin off
    default_bind 127.0.0.1
    https_port {port}
    auto_https disable_redirects
    local_certs
    skip_install_trust
    servers {{
        protocols h1 h2
    }}
"""


class ThroughProxy(Web):
    def __init__(self, port, authority, path="/mcp", token=None):
        super().__init__(port, token)
        self.path, self._authority = path, authority

    def connect(self):
        trust = ssl.create_default_context(cafile=self._authority)
        connection = http.client.HTTPSConnection(NAME, self.port, context=trust)
        connection.auto_open = False  # it would look the name up
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as plain:
            connection.sock = trust.wrap_socket(plain, server_hostname=NAME)
        return connection

    def is_up(self):
        with suppress(OSError):
            return self.fetch(path="/health")[0] == 200


@contextmanager
def proxy(folder, backend):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    documented = re.search(r"```caddyfile\n(.*?)```", GUIDE, re.DOTALL)[1].replace(":8000", f":{backend}")
    (folder / "Caddyfile").write_text(documented.replace("{\n", ON_LOOPBACK.format(port=port), 1))
    environment = os.environ | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        (folder / "caddy.log").open("wb") as log,
        subprocess.Popen([caddy(), "run"], cwd=folder, env=environment, stderr=log) as process,
    ):
        try:
            yield port, folder / "caddy/pki/authorities/local/root.crt"
        finally:
            process.terminate()


def test_a_game_is_played_through_tls_and_no_log_holds_the_address(start, tmp_path):
    def documented(command):
        return (
            re.search(rf"quacks-mcp ({command} .*/var/lib/quacks.*)", GUIDE)[1]
            .replace("/var/lib/quacks", ".")
            .split()
        )

    in_folder = f"import os; os.chdir({str(tmp_path)!r})"
    path, token = re.search(
        rf"https://{NAME}(/p/(\w+)/mcp)", start(*documented("invite"), first=in_folder).printed
    ).groups()
    server = start(*documented("serve"), "--port", 0, first=in_folder)
    with proxy(tmp_path, server.web().port) as reached:
        phone, laptop = ThroughProxy(*reached, path), ThroughProxy(*reached, token=token)
        until(phone.is_up)
        assert ThroughProxy(*reached).fetch(request("tools/list"))[0] == 401
        state = phone.new_game()
        uri = f"quacks://seats/{state['seat']}/state"
        listening = request("subscriptions/listen", notifications={"resourceSubscriptions": [uri]})
        with closing(laptop.begin(listening)) as connection, connection.getresponse() as stream:
            notices = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
            next(notices)  # the acknowledgement
            state = phone.move(state)
            assert next(notices)["params"]["uri"] == uri
        assert laptop.play_on(state)["status"] == "over"
        server.end()
        assert phone.fetch(tool_request("list_games"))[0] == 502
    logs = (tmp_path / "caddy.log").read_text()
    assert ('"status":502' in logs, token in logs + server.log) == (True, False)
