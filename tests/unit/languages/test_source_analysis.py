import re

import pytest

from verifier.languages import get_language, load_languages
from verifier.languages.source_analysis import analyze_source
from verifier.sources.counting import MAX_SOURCE_BYTES, build_counted_source


@pytest.mark.parametrize(
    ("language_name", "code", "expected_names"),
    [
        ("c", 'i;g(a,b)int*a;{for(;b--;){puts("h(){");}}char*f(){}', {"g", "f"}),
        ("c", "#define F(i)for(i=9;i--;){\nf(i){F(i)}}", {"F", "f"}),
        ("c", "int g(int);int(*p)(int);f(int(*k)(int)){}", {"f"}),
        ("haskell", "f::Int->Int\nf 0=1;f n=n", {"f"}),
        ("haskell", "(h:t)#w|let c=1=c\ns@(_:_)%n=n\n(!)=max\na`g`b=a", {"#", "%", "!", "g"}),
        ("haskell", "import Data.List\ng x\n |all(\\y->y>1)x=1\n |1>0=0\nh=g where k=1", {"g", "h"}),
        ("lua", "function g()end h=function()end--function k()", {"g", "h"}),
        ("php", "function g(){$k=fn()=>1;}$h=fn()=>1;", {"g", "h"}),
    ],
)
def test_top_level_definitions_are_found(language_name, code, expected_names):
    analysis = analyze_source(code.encode(), get_language(language_name))
    assert (analysis.references.keys(), analysis.anonymous_function_offset) == (expected_names, None)


@pytest.mark.parametrize(
    "expression",
    ["(==1)", "\\x->let y=x in y", "([x|x<-[1..],let y=x]!!)", "length.filter(=='=')", "read::String->Int"],
)
def test_haskell_expression_is_an_anonymous_function(expression):
    assert (
        analyze_source(f"import Data.List\n{expression}".encode(), get_language("haskell")).anonymous_function_offset
        == 17
    )


@pytest.mark.parametrize(
    ("code", "is_program"),
    [
        ("Hello, World!", True),
        ('echo"function";', True),
        ("function f(){global$argv;echo$argv[1];}f();", True),
        ("strrev", False),
        ("fn($n)=>'$argv'#$argn", False),
        ("fn()=>fgets(STDIN)", False),
    ],
)
def test_php_program_detection(code, is_program):
    assert analyze_source(code.encode(), get_language("php")).reads_input is is_program


def test_php_string_callable_is_a_reference():
    code = b'function g($n){return$n;}function h($a){return array_map("g",$a);}'
    assert "g" in analyze_source(code, get_language("php")).references["h"]


@pytest.mark.parametrize(
    "fragment", ["a", " ", "(", "a(", '"', "a()b;", "/*", "{-", "\n", ";", "[[", "a\n", "f=", "a::"]
)
def test_definition_patterns_do_not_backtrack_on_large_source(fragment):
    """A pattern that backtracked would take hours here."""
    for language in load_languages().values():
        if language.patterns:
            assert (
                analyze_source(
                    (fragment * (MAX_SOURCE_BYTES // 8 // len(fragment))).encode(), language
                ).unused_name_span
                is None
            )


@pytest.mark.parametrize("fragment", ["open", "die", "{a", "->a", "eval", "&a"])
def test_feature_patterns_do_not_backtrack_on_large_source(fragment):
    """A quadratic pattern would take hours here, and they all run outside the answer's limits."""
    code = (fragment * (MAX_SOURCE_BYTES // len(fragment))).encode()
    patterns = []
    for language in load_languages().values():
        patterns += [language.runs_command, language.starts_threads, language.unordered]
        patterns += [extra.when for extra in (*language.extras, *language.modes, *language.link.extras)]
        if functions := language.functions:
            patterns += [functions.lingers, functions.reads_stdin, functions.uses_arguments]
    matches = [re.search(pattern.encode(), code) for pattern in set(patterns)]
    assert not all(matches)


def test_parse_timeout_leaves_analysis_incomplete(monkeypatch):
    monkeypatch.setattr("verifier.languages.source_analysis.PARSE_TIMEOUT_SECONDS", 0)
    code = b"$f=sub{" + b"f=" * (MAX_SOURCE_BYTES // 4)
    assert not analyze_source(code, get_language("perl")).is_complete
    assert build_counted_source(code, get_language("perl")).bytes == len(code)
