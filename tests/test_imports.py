import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph(
        "quacks_engine", "quacks_strategy", "quacks_training", "quacks_mcp", cache_dir=None
    )
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # raises CycleError, which names the circle
    assert (
        order.index("quacks_engine.chips")
        < order.index("quacks_engine.game")
        < order.index("quacks_mcp.cli.commands.play")
    )


def test_starting_the_server_loads_neither_the_board_nor_numpy():
    program = "import sys, quacks_mcp.server as s; s.build_server(); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert {"quacks_mcp.server.board", "quacks_mcp.server.tools.coaching"} <= loaded
    assert not {"quacks_mcp.board", "numpy"} & loaded
