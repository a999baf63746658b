"""Run golfcheck commands in forks of one preloaded interpreter, which saves each its imports.

Each line on stdin is a JSON request. The reply on stdout is the command's exit status.
"""

import gc
import importlib
import json
import os
import pkgutil
import random
import signal
import sys

import verifier
from verifier.cli import main
from verifier.core import seeds
from verifier.fuzzing.engine.labels import observe_labels

TIMEOUT_SECONDS = 240
SCRIPT_MODULES = ("__main__", "python_driver", "fork_server", "rebuild")


def preload_modules():
    for module in pkgutil.walk_packages(verifier.__path__, "verifier."):
        if not module.name.endswith(SCRIPT_MODULES):
            importlib.import_module(module.name)
    observe_labels()  # the first run of a Hypothesis test imports more
    gc.freeze()


def run_command(arguments, directory, environment, stdout_path, stderr_path):
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, path in enumerate([os.devnull, stdout_path, stderr_path]):
        with open(path, "wb" if descriptor else "rb") as file:
            os.dup2(file.fileno(), descriptor)
    seeds.urandom = random.Random(0).randbytes
    signal.alarm(TIMEOUT_SECONDS)
    sys.exit(main(arguments))


if __name__ == "__main__":
    preload_modules()
    for line in sys.stdin:
        if (process_id := os.fork()) == 0:
            run_command(**json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1]), flush=True)
