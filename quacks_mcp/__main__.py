import os
import sys

if __name__ == "__main__":
    # `python -m` puts the working folder first, where a file such as token.py would hide Python's own.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():
        del sys.path[0]
    from quacks_mcp.cli import main

    main()
