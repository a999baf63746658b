"""A language definition for tests of user-defined languages."""

import json
import sys

# Python under another name and extension.
CUSTOM_DEFINITION = f"""
title = "Custom Python"
extensions = [".py2"]
program = {json.dumps(sys.executable)}
options = ["-E"]
smoke = "print(int(input())+1)"
"""
