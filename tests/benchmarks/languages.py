"""Compare `check` on full programs in every language with a loop that starts one process per case.

Both sides compile once where there is a compiler, and use two jobs. The startup of golfcheck is excluded.
"""

import json
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.timing import measure_best_times
from verifier.execution.runtime import RuntimeUnavailableError, find_language_runtime
from verifier.judging.factory import open_judge
from verifier.judging.settings import Settings
from verifier.languages import get_language

JOB_COUNT = 2
ROUND_COUNT = 2


class Baseline(NamedTuple):
    """An answer and its commands without golfcheck. `*` is a placeholder for the language's executable."""

    code: str  # prints its integer input twice
    run_command: str
    compile_command: str = ""
    case_count: int = 1000


BASELINES = {
    "python": Baseline("print(input()*2)", "* answer.py", case_count=100),
    "javascript": Baseline("console.log(`${+require('fs').readFileSync(0)}`.repeat(2))", "* answer.js", case_count=100),
    "ruby": Baseline("puts gets.chop*2", "* answer.rb", case_count=100),
    "perl": Baseline("print+(0+<>)x2", "* answer.pl"),
    "php": Baseline("<?php echo$n=trim(fgets(STDIN)),$n;", "* answer.php", case_count=100),
    "lua": Baseline("n=io.read()print(n..n)", "* answer.lua"),
    "bash": Baseline("read n;echo $n$n", "* answer.sh"),
    "awk": Baseline("{print$1$1}", "* -f answer.awk"),
    "sed": Baseline("s/.*/&&/", "* -f answer.sed"),
    "jq": Baseline('"\\(.)"*2|tonumber', "* -f answer.jq", case_count=100),
    "c": Baseline('int main(){int n;scanf("%d",&n);printf("%d%d",n,n);}', "./a.out", "* -w answer.c"),
    "cpp": Baseline("#include<iostream>\nint main(){int n;std::cin>>n;std::cout<<n<<n;}", "./a.out", "* answer.cpp"),
    "rust": Baseline(
        'fn main(){let s=&mut String::new();std::io::stdin().read_line(s);print!("{0}{0}",s.trim())}',
        "./answer",
        "* answer.rs",
    ),
    "haskell": Baseline("main=getLine>>=putStr.(\\s->s++s)", "./answer", "* -fforce-recomp answer.hs", case_count=400),
    "java": Baseline(
        "interface M{static void main(String[]a){System.out.print(new java.util.Scanner(System.in).next()"
        ".repeat(2));}}",
        "* M",
        "* -m jdk.compiler/com.sun.tools.javac.Main answer.java",
        case_count=100,
    ),
}


def run_benchmarks(work_directory: Path, names: list[str] | None = None) -> Iterator[tuple[str, str]]:
    for name in names or BASELINES:
        baseline, language = BASELINES[name], get_language(name)
        try:
            (program,) = find_language_runtime(language).command
        except RuntimeUnavailableError:
            yield language.title, "not installed"
            continue
        answer, puzzle = work_directory / f"answer{language.extensions[0]}", work_directory / "cases.json"
        answer.write_text(baseline.code)
        cases = [{"input": n, "output": int(f"{n}{n}")} for n in range(1, baseline.case_count + 1)]
        puzzle.write_text(json.dumps(cases))
        check_seconds, baseline_seconds = measure_best_times(
            ROUND_COUNT,
            partial(_check_answer, puzzle, answer),
            partial(_run_baseline, baseline, program, work_directory),
        )
        yield (
            f"{language.title}, {baseline.case_count:,} cases",
            f"{baseline_seconds / check_seconds:.1f} times as fast as the bare loop "
            f"({check_seconds:.2f} s against {baseline_seconds:.2f} s)",
        )


def _check_answer(puzzle: Path, answer: Path) -> None:
    with open_judge(str(puzzle), Settings(jobs=JOB_COUNT), [str(answer)]) as judge:
        report = judge.verify_source(judge.load_source(str(answer)))
    assert report.verdict == "pass", report.detail


def _run_baseline(baseline: Baseline, program: str, work_directory: Path) -> None:
    def run_command(command: str, stdin: str = "") -> str:
        arguments = [program if argument == "*" else argument for argument in command.split()]
        return subprocess.run(
            arguments, input=stdin, capture_output=True, text=True, cwd=work_directory, check=True
        ).stdout

    def run_case(n: int) -> None:
        assert run_command(baseline.run_command, f"{n}\n").strip() == f"{n}{n}"

    if baseline.compile_command:
        run_command(baseline.compile_command)
    with ThreadPoolExecutor(JOB_COUNT) as pool:
        list(pool.map(run_case, range(1, baseline.case_count + 1)))
