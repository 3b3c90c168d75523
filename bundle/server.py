"""Where the bundle starts. The packages lie beside this file."""

from quacks_mcp.cli import main

if __name__ == "__main__":  # worker processes import this file too
    main()
