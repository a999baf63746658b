"""Layout and rewrites of each language. No code is run."""

import ast
from pathlib import Path

import pytest

from verifier.shortening.language_rules import RewritePhase
from verifier.shortening.languages import find_language_rules
from verifier.shortening.passes.generic import generate_rewrite_steps
from verifier.shortening.syntax.tree import ParsedProgram

pytestmark = pytest.mark.filterwarnings("ignore:invalid decimal literal")

LANGUAGES = {".py": "python", ".js": "javascript", ".rb": "ruby", ".c": "c"}
GOLFED_PATHS = [path for path in sorted(Path(__file__).parents[3].glob("golf/*/*")) if path.suffix in LANGUAGES]


def apply_all_rewrites(language, code, phases=tuple(RewritePhase)):
    rules = find_language_rules(language)
    text = rules.normalize_layout(code)
    results = set()
    for step in generate_rewrite_steps(ParsedProgram(text, rules.grammar), rules):
        try:
            results |= {rules.minify_layout(step.edit.apply_edit(text))} if step.phase in phases else set()
        except SyntaxError:
            continue
    return results


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        (
            "python",
            'def f(a):\n    """Doc."""\n    return 1 if a else 0 or a  # no',
            "def f(a):return 1if a else 0 or a",
        ),
        ("python", "x = '1 if 2 or  # 3'", "x='1 if 2 or  # 3'"),
        ("python", "if a:\n  b\nelif c:\n  d\nelse:\n  e", "if a:b\nelif c:d\nelse:e"),
        ("javascript", "let a = (1 + 2) * (3)  // no\nb = a - -1", "let a=(1+2)*3;b=a- -1"),
        ("javascript", "if (a) { b; c } else { return '/* 1 */ ;}' }", "if(a)b,c;else return'/* 1 */ ;}'"),
        ("javascript", "if (a) { if (b) c } else d", "if(a){if(b)c}else d"),
        ("javascript", "f = (a) => ({ a }); a && (b = 1); (-a) ** (b)", "f=a=>({a});a&&(b=1);(-a)**b"),
        ("javascript", "switch (a) { case 1: b; break }", "switch(a){case 1:b;break}"),
        ("ruby", "a.odd? ? a.size : b", "a.odd?? a.size : b"),
        ("javascript", "f = a => { while (a--) {} }", "f=a=>{while(a--);}"),
        (
            "ruby",
            "def f(a) # no\n  puts -a\n  a ? 'x  #' : (b + 1)\nend",
            "def f(a);puts -a;a ?'x  #':b+1;end",
        ),
        ("ruby", "x = (1..n).map { |i|\n  (i - 1) - (2 - i)\n}", "x=(1..n).map{|i|i-1-(2-i)}"),
        (
            "c",
            "#include <a.h>\nint f(int *a) { /* no */ return (*a)++ / *a; }",
            "#include <a.h>\nint f(int*a){return(*a)++/ *a;}",
        ),
        ("c", "$ f(char *s, $ n) { n ? (n = 1) : (n = 2); }", "f(s,n)char*s;{n?n=1:(n=2);}"),
    ],
)
def test_minify_layout(language, code, expected):
    rules = find_language_rules(language)
    assert rules.minify_layout(code) == rules.minify_layout(rules.normalize_layout(code)) == expected


@pytest.mark.parametrize(
    ("language", "code", "expected"),
    [
        ("python", "def f(a):return a*2", "f=lambda a:a*2"),
        ("python", "f=lambda word:word[::-1]", "f=lambda w:w[::-1]"),
        ("python", "import math\nmath.sin(1)", "from math import*\nsin(1)"),
        ("python", "[x for x in a.split()]", "a.split()"),
        ("python", "[x for x in[y*2for y in z]]", "[y*2for y in z]"),
        ("python", "for x in a:\n if x:t+=x*x", "t+=sum(x*x for x in a if x)"),
        ("python", "for i in range(len(a)):print(a[i])", "for i in a:print(i)"),
        ("python", "sum(1 for x in a if x>2)", "sum(x>2for x in a)"),
        ("python", "{1:a,2:b}[k]if k in{1:a,2:b}else 0", "[a,b][k-1]if 0<k<3else 0"),
        ("python", "{'a':x,'b':y}[k]", "[x,y]['ab'.find(k)]"),
        ("python", "x=a+1\nprint(x*2)", "print((a+1)*2)"),
        ("python", "['yes','no'][a]", "'yneos'[a::2]"),
        ("python", "def f(a,b):\n while b:c=a%b;a=b;b=c\n return a", "f=lambda a,b:f(b,a%b)if b else a"),
        ("javascript", "function f(a){return a}", "f=a=>{return a}"),
        ("javascript", "f=a=>{if(a>0)return'plus';return'not'}", "f=a=>{return a>0?'plus':'not'}"),
        ("javascript", "f=n=>{s=0;for(;n;n--)s+=n;return s}", "f=(n,s=0)=>n?f(n-1,s+n):s"),
        ("javascript", "a.join(' ')", "a.join` `"),
        ("ruby", "def f(a)\n a < 1 ? 1 : f(a - 1)\nend", "f=->a{a<1?1:f[a-1]}"),
        ("ruby", "t = 0\na.map { |x| t += x * x }", "t=a.sum{|x|x*x}"),
        ("ruby", "if a > 0 then 1 elsif a < 0 then 2 else 3 end", "a>0?1:a<0?2:3"),
        ("ruby", "a.map { |x| x * 2 }", "a.map{_1*2}"),
        ("c", "int f(int n){return n;}", "f(n){return n;}"),
        ("c", "$ f($ n){int t=0;return t+n;}", "f(n,t){t=0;return t+n;}"),
        ("c", "$ f($ n){t=0;for(;n;){t+=n%2;n/=2;}return t;}", "f(n){return n?n%2+f(n/2):0;}"),
        ("c", "$ f($ a,$ b){for(;b;){r=a%b;a=b;b=r;}return a;}", "f(a,b){return b?f(b,a%b):a;}"),
        ("c", "$ f($ n){return n*2;}", "f(n){n=n*2;}"),
    ],
)
def test_rewrites_produce_expected_code(language, code, expected):
    assert expected in apply_all_rewrites(language, code)


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "total=1\nprint(total,'total + 1 if True else [x]')"),
        ("javascript", "total=1;g(total,'total + 1 if True else [x]')"),
        ("ruby", "total = 1; g(total, 'total + 1 if True else [x]')"),
        ("c", 'int total;int f(){g(total,"total + 1 if True else [x]");}'),
    ],
)
def test_rewrites_preserve_string_literals(language, code):
    results = apply_all_rewrites(language, code, [RewritePhase.FIRST, RewritePhase.NORMALIZATION, RewritePhase.LAST])
    assert results
    assert all("total + 1 if True else [x]" in result for result in results)


@pytest.mark.parametrize("path", GOLFED_PATHS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_golfed_code_can_be_rewritten(path):
    rules = find_language_rules(LANGUAGES[path.suffix])
    text = rules.normalize_layout(path.read_text(encoding="latin-1"))
    assert any(
        step.edit.apply_edit(text) != text
        for step in list(generate_rewrite_steps(ParsedProgram(text, rules.grammar), rules))
    )
    if path.suffix == ".py":
        assert ast.dump(ast.parse(rules.minify_layout(text))) == ast.dump(ast.parse(text))


def test_unknown_language_has_no_rules():
    assert find_language_rules("perl") is find_language_rules("../python") is None
