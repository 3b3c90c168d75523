"""A process that has imported the server once, and forks real `quacks-mcp` processes in milliseconds.

It takes requests on the socket that is its standard input. `hosted.Nursery` is the other end.
"""

import gc
import json
import os
import socket
import sys
import tempfile
import traceback


def warm_up():
    import anyio
    from mcp import Client

    import quacks_mcp.server.transport.http  # noqa: F401
    from quacks_mcp.cli.app import build_app
    from quacks_mcp.server import build_server
    from quacks_mcp.tables.host import Host
    from quacks_mcp.tables.storage.store import Store
    from shared_schemas import share_schemas

    async def first_calls(store):
        async with Client(build_server(Host(store))) as client:
            await client.list_tools()
            seat = (await client.call_tool("new_game", {"opponents": ["steady"]})).structured_content["seat"]
            await client.call_tool("get_state", {"seat": seat, "include": ["record"]})

    share_schemas()
    build_app()
    with tempfile.TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        store = Store()
        anyio.run(first_calls, store)
        store.close()


def become_command(request, streams):
    from quacks_mcp.cli import main

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    # The nursery's own streams may have been files, and would try to seek.
    sys.stdout, sys.stderr = (open(number, "w", buffering=1, closefd=False) for number in (1, 2))  # noqa: SIM115
    os.environ["QUACKS_HOME"] = request["home"]
    sys.argv = ["quacks-mcp", *request["arguments"]]
    status = 0
    try:
        exec(request["first"], {})
        main()
    except SystemExit as ending:
        status = ending.code or 0
    except BaseException:
        traceback.print_exc()
        status = 70
    sys.stdout.flush()
    os._exit(status)


def serve():
    gc.disable()
    warm_up()
    gc.freeze()
    gc.enable()
    channel = socket.socket(fileno=os.dup(0))
    while True:
        message, streams, _, _ = socket.recv_fds(channel, 1 << 16, 3)
        if not message:
            return
        request = json.loads(message)
        if "reap" in request:
            answer = os.waitstatus_to_exitcode(os.waitpid(request["reap"], 0)[1])
        elif (answer := os.fork()) == 0:
            channel.close()
            become_command(request, streams)
        for stream in streams:
            os.close(stream)
        channel.sendall(b"%d" % answer)


if __name__ == "__main__":
    serve()
