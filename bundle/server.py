"""Where the bundle starts."""

import sys
from pathlib import Path

if __name__ == "__main__":  # worker processes import this file too
    # The packages lie beside this file, where Python does not look if PYTHONSAFEPATH is set.
    sys.path.insert(0, str(Path(__file__).parent))
    from quacks_mcp.cli import main

    main()
