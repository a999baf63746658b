"""Entry point selection, and functions that read their input from stdin."""

import pytest

from tests.support.sample_answers import build_listed_puzzle, build_parameters
from tests.support.sample_answers import judge_cache as judge_cache

DOUBLE = build_listed_puzzle("double", "3 -> 6\n21 -> 42\n100 -> 200")
SUBTRACT = build_listed_puzzle("subtract", "5, 2 -> 3\n9, 4 -> 5")
SUM = build_listed_puzzle("sum", "[1, 2] -> 3\n[4, 5, 6] -> 15")

# In each, `f` is correct, and its caller `g` is wrong.
WRONG_CALLERS = [
    (DOUBLE, "a.py", "f=lambda n:n*2\ng=lambda n:f(n)+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\nh=lambda a,b:f(a)+b\ng=lambda n:h(n,1)"),
    (DOUBLE, "a.py", "f=lambda n:n*2\nt=[*map(f,range(999))]\ng=lambda n:t[n]+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\nexec('g=lambda n:f(n)+1')"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ng=lambda:f(int(input()))+1"),
    (SUBTRACT, "a.py", "f=lambda a,b:a-b\ng=lambda a:lambda b:f(a,b)+1"),
    (SUM, "a.py", "f=sum\ng=lambda a,n:f(a)+n"),
    (DOUBLE, "a.js", "f=n=>n*2;eval('g=n=>f(n)+1')"),
    (DOUBLE, "a.rb", "f=->n{n*2};g=->n,a=n{f[a]+1}"),
    (DOUBLE, "a.pl", "sub f{2*pop}sub g{1+&f}"),
    (DOUBLE, "a.pl", 'use feature"signatures";sub f{2*pop}$g=sub($n){1+f($n)}'),
    (DOUBLE, "a.pl", "sub f{2*pop}sub g{1+f$_ [0]}"),
    (DOUBLE, "a.pl", "sub f{2*pop}sub g{1+f${_}[0]}"),
    (DOUBLE, "a.pl", "sub f{2*pop}sub g{1+f@{_}}"),
    (DOUBLE, "a.py", "f=lambda n:n*2\nr=input\ng=lambda:f(int(r()))+1"),
    (DOUBLE, "a.py", "f=lambda:int(input())*2\ng=lambda:f()+1"),
    (DOUBLE, "a.py", "import sys\nf=lambda n:n*2\ng=lambda:f(int(sys.stdin.read()))+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ng=lambda:f(eval('int( input())'))+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\nclass g(int):\n def __new__(c,n):return f(n)+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ndef g(n,h=f):\n f=h(n)\n return f+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ndef g(n):\n global f\n f=f\n return f(n)+1"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ndef g(n):\n f.x=1\n def h():f=0\n class C:f=0\n return f(n)+1"),
    (DOUBLE, "a.js", "f=n=>n*2;g=n=>{{let f}for(let f of[]);return f(n)+1}"),
    (DOUBLE, "a.js", "f=n=>n*2;g=n=>{for(f of[f])return f(n)+1}"),
    (DOUBLE, "a.rb", "def f(n)n*2 end;def g(n)f=f(n);f+1 end"),
    (DOUBLE, "a.lua", "function f(n)return n*2 end function g(n)return f(n)+1 end"),
    (DOUBLE, "a.php", "function f($n){return$n*2;}function g($n){return f($n)+1;}"),
    (DOUBLE, "a.c", "f(n){return n*2;}g(n){return f(n)+1;}"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ng=lambda n:eval('f(n)+1')"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ndef g(n):exec('0\\nf(0);print(f(n)+1)')"),
    (DOUBLE, "a.py", "f=lambda n:n*2\ne=eval\ns='f(n)+1'\ng=lambda n:e(s)"),
    (DOUBLE, "a.py", "f=lambda g:eval('g*2')\ng=lambda n:f(n)+1"),
    (DOUBLE, "a.py", "f=lambda n:len('g')*n*2\ng=lambda n:eval('f(n)+1')"),
    (DOUBLE, "a.rb", "f=->n{n*2};g=->n{eval'f[n]+1'}"),
    (DOUBLE, "a.rb", "def f(n)n*2 end;def g(n)send(:f,n)+1 end"),
    (DOUBLE, "a.rb", "def f(n)n*2 end;def g(n)[n].sum(&method(:f))+1 end"),
    (DOUBLE, "a.pl", 'sub f{2*pop}sub g{eval"1+f @_"}'),
    (DOUBLE, "a.pl", "sub f{2*pop}sub g{$_=pop;s/.+/f($&)+1/er}"),
    (DOUBLE, "a.pl", "sub f{2*pop}sub g{1+'f'->(@_)}"),
]
EXPECTED_ENTRY_POINTS = [
    ("a.py", "f=lambda n,a:n*a\ng=lambda n:f(n,2)", "g"),
    ("a.py", "f=lambda n:n*4\ng=lambda n:eval('f(n)//2')", "g"),
    ("a.rb", "f=->n{n*4};g=->n{eval'f[n]/2'}", "g"),
    ("a.py", "f=lambda n:n*2\ndef demo():print(f(5))", "f"),
    ("a.py", "f=lambda n:n*2\ndef test(n,m):assert f(n)==m", "f"),
    ("a.py", "f=lambda n:n*2\nclass Test:\n def test(self):f(1)", "f"),
    ("a.py", "def f(n):return n*2\ng=lambda f:f", "f"),
    ("a.py", "f=lambda n:n and 1+g(n)\ng=lambda n:1+f(n-1)", "f"),
    ("a.rb", "def f(n)n*2 end;def test(n,m)f(n)==m end", "f"),
    ("a.pl", 'use feature"signatures";$g=sub($n){2*$n}', "g"),
    ("a.pl", "sub g{2*${_}[0]}", "g"),
    ("a.pl", 'sub g{2*${"_"}[0]}', "g"),
    ("a.pl", "sub f{2*pop}sub demo{say f($_)for 1..3}", "f"),
    ("a.py", "class g(int):\n def __new__(c,n):return 2*n", "g"),
    ("a.py", "class g:\n def __init__(s,n):print(2*n)", "g"),
    ("a.py", "def f(n):return 2*n\ndef test():\n for input,e in[(1,2)]:assert f(input)==e", "f"),
    ("a.py", "def f(n):return 2*n\ndef test_inputs():\n # no input\n assert f(1)==2,'bad input'", "f"),
    ("a.py", "f=lambda n:2*n\ndef g(n):\n f=n*3\n return f", "anonymous function"),
    ("a.py", "def f(n):return 2*n\ndef g(n):\n for a,f in n:return f", "f"),
    ("a.js", "f=n=>2*n;g=n=>{let f=n*3;return f}", "anonymous function"),
    ("a.js", "function f(n){return 2*n}g=n=>{for(const f of n)return f}", "f"),
    ("a.rb", "def f(n)n*2 end;def g(n)f=n*3;f end", "f"),
    ("a.rb", "2.method:*", "anonymous function"),
    ("a.rb", "g=2.method:*", "g"),
    ("a.pl", "sub f{2*pop}sub demo{say f(5)}", "f"),
    ("a.php", "function f($n){return$n*2;}function demo(){echo f(5);}", "f"),
    ("a.c", "f(n){return n*2;}demo(){f(5);}", "f"),
]
STDIN_FUNCTIONS = [
    ("a.py", "lambda:int(input())*2"),
    ("a.py", "def f():print(int(open(0).read())*2)"),
    ("a.py", "from sys import*\nlambda:int(stdin.readline())*2"),
    ("a.py", "lambda:int(open('/dev/stdin').read())*2"),
    ("a.rb", "->{gets.to_i*2}"),
    ("a.rb", "->{$<.getc.then{|c|(c+$<.read).to_i*2}}"),
    ("a.js", "_=>prompt()*2"),
    ("a.js", "()=>require('fs').readFileSync(0)*2"),
    ("a.pl", "sub{2*<>*$.}"),
    ("a.lua", "function()return io.read'n'*2 end"),
    ("a.php", "fn()=>fgets(STDIN)*2"),
    ("a.c", 'n;f(){scanf("%d",&n);return n*2;}'),
    ("a.hs", "f=interact$show.(*2).read"),
]


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters(WRONG_CALLERS))
def test_caller_is_selected_over_correct_helper_named_f(judge_cache, puzzle, file_name, code):
    report = judge_cache.verify_answer(puzzle, file_name, code, should_shrink=False)
    assert (report.entry, report.verdict in ("wrong", "error")) == ("g", True), report


@pytest.mark.parametrize(
    ("puzzle", "file_name", "code", "entry_point"),
    build_parameters((DOUBLE, *row) for row in EXPECTED_ENTRY_POINTS),
)
def test_expected_entry_point_is_selected(judge_cache, puzzle, file_name, code, entry_point):
    report = judge_cache.verify_answer(puzzle, file_name, code)
    assert (report.entry, report.verdict) == (entry_point, "pass"), report


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters((DOUBLE, *row) for row in STDIN_FUNCTIONS))
def test_function_may_read_stdin(judge_cache, puzzle, file_name, code):
    report = judge_cache.verify_answer(puzzle, file_name, code)
    assert (report.verdict, report.form.split(",")[0]) == ("pass", "reads-stdin"), report


@pytest.mark.parametrize("code", ["lambda:int(input())*3", "lambda a=[]:a.append(int(input()))or sum(a)*2"])
def test_wrong_function_that_reads_stdin_is_rejected(judge_cache, code):
    assert judge_cache.verify_answer(DOUBLE, "a.py", code).verdict == "wrong"


def test_no_reads_stdin_constraint_rejects_stdin_function(judge_cache):
    assert not judge_cache.verify_answer(DOUBLE, "a.py", "lambda:int(input())*2", form="no-reads-stdin")


def test_local_variable_named_f_is_not_a_reference_to_f(judge_cache):
    assert judge_cache.verify_answer(DOUBLE, "a.py", "def g(n):\n f=n*2\n return f\nf=lambda n:n").verdict == "wrong"
