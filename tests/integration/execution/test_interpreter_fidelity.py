"""An answer behaves under a driver as it does in its standalone interpreter."""

import subprocess
import sys

import pytest

from tests.support.sample_answers import (
    build_integer_puzzle,
    build_listed_puzzle,
    build_parameters,
    build_puzzle,
    require_language,
)
from tests.support.sample_answers import judge_cache as judge_cache
from verifier.core.time_limits import TimeLimit
from verifier.execution.requests import AnswerKind, ResultMode, RunRequest
from verifier.languages import detect_language
from verifier.sources.counting import build_counted_source

DIGITS_STRATEGY = "st.lists(st.integers(0, 9))"
NO_INPUT = build_puzzle("no_input", None, "lambda: 55")
DOUBLE = build_integer_puzzle("double", 7, 11, "2 * n")
IS_ODD = build_integer_puzzle("is_odd", 0, 30, "n % 2 == 1", fuzzed_case_count=200)
PAIR = build_integer_puzzle("pair", 0, 9, "[n, n]")
POWER_DIGIT_COUNT = build_integer_puzzle("power_digit_count", 4297, 4302, "n + 1")
TRIANGULAR_NUMBER = build_integer_puzzle("triangular_number", 1, 1500, "n * (n + 1) // 2", fuzzed_case_count=1500)
DROP_LAST = build_puzzle("drop_last", DIGITS_STRATEGY, "lambda a: a[:-1]", [([1, 2],)])

CORRECT_ANSWERS = [
    (DOUBLE, "a.py", "f=lambda n:n*4\nlambda n:f(n)//2"),
    (DOUBLE, "a.py", "from functools import*\nf=lambda a,b:a*b\npartial(f,2)"),
    (DOUBLE, "a.js", "f=n=>n*4;n=>f(n)/2"),
    (DOUBLE, "a.rb", "f=->n{n*4}\n->n{f[n]/2}"),
    (DOUBLE, "a.pl", "sub f{4*pop}sub{f(@_)/2}"),
    (DOUBLE, "a.py", "exec('def g(n):return n*2')"),
    (DOUBLE, "a.py", "import zlib\nexec(zlib.decompress(zlib.compress(b'h=lambda n:n;p=lambda n:h(n)*2')))"),
    (DOUBLE, "a.js", "eval('p=n=>'+'n*2')"),
    (DOUBLE, "a.rb", "eval'def g(n)n*2 end'"),
    (DOUBLE, "a.rb", "p gets.to_i*DATA.read.to_i\n__END__\n2"),
    (DOUBLE, "a.rb", "rand;p gets.to_i*DATA.read.to_i\n__END__\n2"),
    (DOUBLE, "a.rb", "#!ruby -rset\n->n{Set[n].sum*2}"),
    (DOUBLE, "a.pl", "#!perl -p\n$_*=2+0*rand"),
    (DOUBLE, "a.pl", "state$x=2;say$x*<>+0*rand"),
    (DOUBLE, "a.js", "print(readline()*2)"),
    (DOUBLE, "a.rb", "p DATA.read.to_i*gets.to_i\n__END__\n2"),
    (DOUBLE, "a.pl", "say<DATA>*<>\n__DATA__\n2"),
    (DOUBLE, "a.pl", "sub f{pop}END{say 2*f readline}"),
    (DOUBLE, "a.js", "n=>g(n)*2,g=n=>n"),
    (DOUBLE, "a.js", "'use strict';n=>n*2"),
    (DOUBLE, "a.js", "'use strict';const g=n=>n*2"),
    (DOUBLE, "a.py", "f=abs\n(lambda n:f(n)*2)"),
    (DOUBLE, "a.rb", "#!ruby -nrprime\np$_.to_i*Prime.first"),
    (DOUBLE, "a.pl", "#!perl -X # quiet\nsub{2*pop}"),
    (DOUBLE, "a.rb", "require'set';->n{Set[n].sum*2}"),
    (DOUBLE, "a.rb", "require'bigdecimal';->n{BigDecimal(n)*2}"),
    (DOUBLE, "a.pl", "use strict;sub{2*pop}"),
    (DOUBLE, "a.js", "f=n=>n;require('fs').readFile(0,(e,d)=>console.log(f(d)*2))"),
    (DOUBLE, "a.js", "f=n=>n;require('fs').createReadStream('',{fd:0}).on('data',d=>print(f(d)*2))"),
    (DOUBLE, "a.py", "lambda n:__builtins__.abs(n*2)"),
    (DOUBLE, "a.py", "import __main__ as m\nk=2\nlambda n:m.k*n"),
    (DOUBLE, "a.rb", "s=DATA.read;->n{eval s}\n__END__\nn*2"),
    (DOUBLE, "a.pl", "$s=<DATA>;sub{$s*pop}\n__DATA__\n2"),
    (DOUBLE, "a.rb", "->n{n*2+$.}"),
    (DOUBLE, "a.pl", "sub _{2*pop()+$.}"),
    (DOUBLE, "a.rb", "->n{n*2r}"),
    (DOUBLE, "a.py", "from fractions import*\nlambda n:Fraction(n)*2"),
    (DOUBLE, "a.js", "console.log(BigInt(readline())*2n)"),
    (IS_ODD, "a.rb", "class String;alias + *;end;class Object;alias ! to_s;end;->n{n.odd?}"),
    (NO_INPUT, "a.py", "g=lambda n:n and n+g(n-1)\nprint(g(10))"),
    (NO_INPUT, "a.js", "_=>55"),
    (NO_INPUT, "a.pl", "END{say 55}"),
    (NO_INPUT, "a.py", "lambda _:55"),
    (NO_INPUT, "a.rb", "def f;5 end;END{p f*11}"),
    (NO_INPUT, "a.js", "f=_=>5;setTimeout(_=>console.log(f()*f()+30))"),
    (PAIR, "a.js", "Array.prototype.toString=Map=_=>1;n=>[n,new Number(n)]"),
]
WRONG_ANSWERS = [
    (DOUBLE, "a.rb", "->n{(n*2).to_json.to_i}"),
    (DOUBLE, "a.pl", "sub{List::Util::sum(@_,@_)}"),
    (DOUBLE, "a.py", "import sys\nprint(sys.modules['ctypes']and int(input())*2)"),
    (DOUBLE, "a.pl", "$f=1;say$f+2*<>"),
    (DOUBLE, "a.py", "f=lambda n:n*2\nlambda n:f(n)+1"),
    (DOUBLE, "a.js", "g=n=>g=n*2"),
    (DOUBLE, "a.rb", "g=->n{g=n*2}"),
    (DOUBLE, "a.pl", "$g=sub{$g=2*pop}"),
    (DOUBLE, "a.py", "def g(n):\n global g;g=n*2;return g"),
    (DOUBLE, "a.pl", "#!perl -MList::Util=sum\nsub{sum@_,@_}"),
    (DOUBLE, "a.js", "f=n=>n*2;require('fs').readFile(0,(e,d)=>console.log(f(d)+1))"),
    (DOUBLE, "a.rb", "def f(n)n*2 end;def g;gets end;at_exit{p 1+f(g.to_i)}"),
    (DOUBLE, "a.js", "n=>f(n)+1,f=n=>n*2"),
    (DOUBLE, "a.js", "(n=>f(n)+1);f=n=>n*2"),
    (DOUBLE, "a.rb", "(->n{f(n)+1});def f(n)n*2 end"),
    (DOUBLE, "a.js", "// doubles\n'use strict';const f=n=>d=n*2"),
    (DOUBLE, "a.pl", "sub g{*g=sub{0};2*pop}"),
    (DOUBLE, "a.rb", "$g=->n{$g=n*2}"),
    (DOUBLE, "a.rb", "def g(n)def g(n)0 end;n*2 end"),
    (DOUBLE, "a.lua", "function g(n)g=n*2 return g end"),
    (DOUBLE, "a.php", "$g=function($n)use(&$g){return$g=$n*2;};"),
    (DOUBLE, "a.py", "lambda n:__builtins__['abs'](n*2)"),
    (DROP_LAST, "a.js", "a=>{for(i in a);return a.slice(0,i)}"),
    (IS_ODD, "a.js", "a=[0];n=>n?a[n]=a[n-1]==0:0"),
    (NO_INPUT, "a.py", "f=lambda n:n<11and n+f(n+1)"),
    (NO_INPUT, "a.rb", "->n{(n..10).sum}"),
    (NO_INPUT, "a.pl", "sub f{55}END{say 1+f}"),
    (NO_INPUT, "a.py", "def f():return 55\no=open(1,'w');o.write('56')"),
    (POWER_DIGIT_COUNT, "a.py", "lambda n:len(str(10**n))"),
    (POWER_DIGIT_COUNT, "a.py", "print(len(str(10**int(input()))))"),
    (TRIANGULAR_NUMBER, "a.py", "d={0:0}\ndef f(n):\n if n not in d:d[n]=n+f(n-1)\n return d[n]"),
]


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters(CORRECT_ANSWERS))
def test_answer_that_passes_standalone_is_accepted(judge_cache, puzzle, file_name, code):
    report = judge_cache.verify_answer(puzzle, file_name, code)
    assert report.verdict == "pass", report


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters(WRONG_ANSWERS))
def test_answer_that_fails_standalone_is_rejected(judge_cache, puzzle, file_name, code):
    report = judge_cache.verify_answer(puzzle, file_name, code, should_shrink=False)
    assert report.verdict in ("wrong", "error"), report


@pytest.mark.parametrize(("suffix", "standalone_call"), [("", "\nprint(f(0))"), ("\ninput();print(f(0))", "")])
def test_recursion_limit_matches_standalone_interpreter(judge_cache, suffix, standalone_call):
    code = "def f(n):\n try:return f(n+1)\n except RecursionError:return n" + suffix
    max_depth = int(subprocess.check_output([sys.executable, "-c", code + standalone_call], input=b"\n"))
    assert judge_cache.verify_answer(build_integer_puzzle("constant", 0, 0, max_depth), "a.py", code).verdict == "pass"


@pytest.mark.parametrize("suffix", ["lambda n:names", "input();print(names)"])
def test_python_globals_match_standalone_interpreter(judge_cache, write_file, suffix):
    code = "names=' '.join(dir())+str(__doc__)+type(__builtins__).__name__\n"
    expected_names = subprocess.check_output(
        [sys.executable, write_file("standalone.py", code + "print(end=names)")], text=True
    )
    assert (
        judge_cache.verify_answer(
            build_integer_puzzle("constant", 0, 0, repr(expected_names)), "a.py", code + suffix
        ).verdict
        == "pass"
    )


@pytest.mark.parametrize(
    ("file_name", "code"),
    [
        ("a.py", "from random import*\nlambda n:random()"),
        ("a.py", "from random import*\ninput();print(random())"),
        ("a.rb", "->n{rand}"),
        ("a.rb", "gets;p rand"),
        ("a.js", "n=>Math.random()"),
        ("a.js", "readline();print(Math.random())"),
        ("a.pl", "sub{rand}"),
        ("a.pl", "<>;say rand"),
    ],
)
def test_seed_determines_random_numbers_of_answer(judge_cache, file_name, code):
    language = require_language(detect_language(file_name).name)
    source = build_counted_source(code.encode(), language, file_name)
    results = []
    for seed in 1, 1, 2:
        judge = judge_cache.get_judge(build_listed_puzzle("constant", "2 -> 0.5"), seed=seed)
        with judge.launch_answer(source) as (_, runner, fault):
            assert not fault
            is_program = runner.kind is AnswerKind.PROGRAM
            request = RunRequest([["2\n"]], ResultMode.STDOUT if is_program else ResultMode.VALUE)
            response = runner.run(request, TimeLimit(20, 20))
        results.append(response.stdout_per_call if is_program else response.values)
    assert results[0] == results[1] != results[2]
