import os
import sys

# `python -m` puts the working directory first on sys.path, where an answer named random.py would be
# imported, and so run unconfined. A checkout is needed on sys.path only until its packages are imported.
if not sys.flags.safe_path and os.path.abspath(sys.path[0]) == os.getcwd():
    del sys.path[0]
    if os.path.dirname(os.path.dirname(os.path.abspath(__file__))) == os.getcwd():
        sys.path.append(os.getcwd())
        __import__("golf"), __import__("reference")
        sys.path.pop()

from verifier.cli import main

sys.exit(main())
