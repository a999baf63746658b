"""Time each command on an input of typical size, and on one 10 times as large."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from tests.benchmarks.timing import (
    EMPTY_PYTHON_COMMAND,
    GOLFCHECK_COMMAND,
    Command,
    Row,
    create_job,
    measure_best_times,
)

ANSWER = "lambda a:sum(x*x for x in a)"
SOLVE = "solve = lambda items: sum(item * item for item in items)"
PUZZLES = {
    "strategy.py": "from hypothesis import strategies as st\n"
    f"inputs = st.tuples(st.lists(st.integers(0, 99)))\n{SOLVE}",
    "generate.py": f"import random\n{SOLVE.replace('solve', 'total')}\ndef generate():\n"
    "    items = random.choices(range(100), k=random.randint(1, 20))\n    return (items,), total(items)",
}
API_SCRIPT = "import sys, verifier; verifier.assert_passes(*sys.argv[1:3], cases=int(sys.argv[3]))"
# The baseline: a minimal script that runs the answer on a case file.
BASELINE_SCRIPT = (
    f"import sys\nf={ANSWER}\nfor line in open(sys.argv[1]):a,b=line.split('->');assert f(eval(a))==int(b)"
)


def write_case_file(work_directory: Path, count: int) -> Path:
    rng = Random(0)
    lists = [rng.choices(range(100), k=rng.randint(1, 8)) for _ in range(count)]
    path = work_directory / f"{count}.txt"
    path.write_text("".join(f"{items} -> {sum(item * item for item in items)}\n" for items in lists))
    return path


def write_contest(work_directory: Path, count: int) -> Path:
    """Write a contest with `count` distinct entries, a third of them wrong."""
    entries = work_directory / f"entries{count}"
    entries.mkdir()
    for index in range(count):
        (entries / f"author{index}.py").write_text(f"{ANSWER if index % 3 else ANSWER + '%9999'}#{index}")
    path = work_directory / f"{count}.toml"
    path.write_text(f'title = "Open"\n[holes.squares]\npuzzle = "strategy.py"\nentries = "{entries.name}"\n')
    return path


def measure_scaling(label: str, base_size: int, command: Callable[[int], Command], round_count: int = 3) -> Row:
    base_seconds, scaled_seconds = measure_best_times(
        round_count, create_job(command(base_size)), create_job(command(10 * base_size))
    )
    return (
        f"{label}: {base_size:,} and {10 * base_size:,}",
        f"{base_seconds:.2f} s, and {scaled_seconds / base_seconds:.1f} × that",
    )


def run_benchmarks(work_directory: Path) -> Iterator[Row]:
    answer, small_case_file = work_directory / "answer.py", write_case_file(work_directory, 10)
    answer.write_text(ANSWER)
    for name, text in PUZZLES.items():
        (work_directory / name).write_text(text)
    check_command: Command = [*GOLFCHECK_COMMAND, "check"]

    startup_seconds, *command_seconds = measure_best_times(
        7,
        create_job(EMPTY_PYTHON_COMMAND),
        *(
            create_job([*GOLFCHECK_COMMAND, *arguments])
            for arguments in (["--help"], ["show", "ant"], ["bytes", answer])
        ),
    )
    yield (
        "`--help`, `show ant` and `bytes`",
        ", ".join(f"{seconds / startup_seconds:.1f}" for seconds in command_seconds) + " × `python -c pass`",
    )
    baseline_seconds, check_seconds = measure_best_times(
        7,
        create_job([sys.executable, "-c", BASELINE_SCRIPT, small_case_file]),
        create_job([*check_command, small_case_file, answer]),
    )
    yield (
        "`check`, 10 listed cases",
        f"{check_seconds:.2f} s, {check_seconds / baseline_seconds:.1f} × a bare interpreter's run of them",
    )
    yield measure_scaling(
        "`check`, listed cases",
        1000,
        lambda count: [*check_command, write_case_file(work_directory, count), answer],
    )
    yield measure_scaling(
        "`run`, listed cases",
        100,
        lambda count: [*GOLFCHECK_COMMAND, "run", write_case_file(work_directory, count), answer],
    )
    yield measure_scaling(
        "`post`, listed cases",
        100,
        lambda count: [*GOLFCHECK_COMMAND, "post", write_case_file(work_directory, count), answer],
    )
    fuzzing_commands: dict[str, Command] = {
        "`check --against`": [*check_command, small_case_file, answer, "--against", answer, "--cases"],
        "`check`, `generate()`": [*check_command, work_directory / "generate.py", answer, "--cases"],
        "`assert_passes`, a strategy": [
            sys.executable,
            "-c",
            API_SCRIPT,
            work_directory / "strategy.py",
            answer,
        ],
    }
    for label, command in fuzzing_commands.items():
        yield measure_scaling(f"{label}, cases", 2000, lambda count, command=command: [*command, str(count)])
    yield measure_scaling(
        "`contest`, entries",
        9,
        lambda count: [*GOLFCHECK_COMMAND, "contest", write_contest(work_directory, count)],
        round_count=1,
    )
