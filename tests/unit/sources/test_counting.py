import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.languages import get_language
from verifier.sources.counting import build_counted_source, read_source


@pytest.mark.parametrize(
    ("name", "content", "byte_count", "character_count"),
    [
        ("a.py", b"print(1)\n", 8, 8),
        ("a.py", b"print(1)\n\n", 9, 9),
        ("a.py", b"a=1\r\nprint(a)\r\n", 12, 12),
        ("a.py", b"a=1\r\nprint(a)\n", 13, 13),
        ("a.py", b"\xef\xbb\xbfprint(1)", 8, 8),
        ("a.py", 'print("🐜")'.encode(), 13, 10),
        ("a.py", b'#coding:L1\nprint("\xe9")', 21, 21),
        ("a.py", b"f=lambda b,w:1", 12, 12),
        ("a.py", b"f=\\\nlambda b,w:1", 12, 12),
        ("a.py", b"f=lambda b,w:f(b,w)", 19, 19),
        ("a.py", b"f=lambda b,w:1and f(b,w)", 24, 24),
        ("a.py", b"f=lambda b,w:f'{w}f'", 18, 18),
        ("a.py", b"f=lambda f,w:f", 12, 12),
        ("a.py", b"f=lambda b,w:f'{f(b,w)}'", 24, 24),
        ("a.py", b"f=lambda b,w:eval('f(b,w)')", 27, 27),
        ("a.py", b"f=lambda s:eval(f'{s}+1')", 23, 23),
        ("a.py", b"f=lambda s:eval(f'f({s})')", 26, 26),
        ("a.py", b"f=lambda s:eval('1+f')", 22, 22),
        ("a.py", b"f=lambda a:[*x for x in a]", 24, 24),
        ("a.py", b"f=lambda a:[*f(x)for x in a]", 28, 28),
        ("a.py", b"import re\nf=lambda s:s", 20, 20),
        ("a.py", b"f=lambda l:[f for f in l]", 23, 23),
        ("a.py", b"f=lambda l:[f for f in f(l)]", 28, 28),
        ("a.py", b"f=lambda l:[x for f in l for x in f]", 34, 34),
        ("a.py", b"f=lambda l:(lambda f=f:f)", 25, 25),
        ("a.pl", b"$f=sub{${f}->()}", 16, 16),
        ("a.pl", b"$f=sub{$::f->()}", 16, 16),
        ("a.py", b"f=lambda x:x.f", 12, 12),
        ("a.py", b"f=input();print(1)", 18, 18),
        ("a.py", b"f=5;print(1)", 12, 12),
        ("a.js", b"f=s=>/[a-f]/.test(s)", 18, 18),
        ("a.js", b"f=n=>n?`//`+f(n-1):``", 21, 21),
        ("a.rb", b"f=->s{s=~/[a-f]/}", 15, 15),
        ("a.rb", b"f=proc{_1}", 8, 8),
        ("a.pl", b"$f=1;say<>", 10, 10),
        ("a.pl", b"$f=sub{$_[0]&&&$f(1)}", 21, 21),
        ("a.pl", b"$f=sub{return$f->(1)}", 21, 21),
        ("a.jelly", "ÆP".encode(), 2, 2),
        ("a.js", b"f=b=>w=>'f'", 9, 9),
        ("a.js", b"f=b=>`${f(b)}`", 14, 14),
        ("a.rb", b'f=->b{"#{f[b]}"}', 16, 16),
        ("a.pl", b"$f=sub{1}", 6, 6),
        ("a.pl", b"$f=sub{&$f}", 11, 11),
        ("a.c", b"f=1;main(){}", 12, 12),
        ("a.jelly", b"f=\xff\x00", 4, 4),
    ],
)
def test_byte_and_character_counts(write_file, name, content, byte_count, character_count):
    source = read_source(write_file(name, content))
    assert (source.bytes, source.chars) == (byte_count, character_count)


@settings(derandomize=True, database=None)
@given(st.binary(max_size=40).filter(lambda code: b"\r" not in code and not code.startswith(b"\xef\xbb\xbf")))
def test_bom_and_crlf_are_normalized(code):
    windows_code = b"\xef\xbb\xbf" + (code + b"\n").replace(b"\n", b"\r\n")
    assert (
        build_counted_source(windows_code, get_language("python")).code
        == build_counted_source(code + b"\n", get_language("python")).code
    )


@pytest.mark.parametrize(
    ("language_name", "code", "uncounted_byte_count"),
    [
        ("haskell", "f=map succ", 2),
        ("haskell", "f=0:scanl(+)1f", 0),
        ("haskell", "f=g where g=id", 0),
        ("haskell", "f=id\nmain=print 1", 0),
        ("lua", "f=function(n)return n end", 2),
        ("lua", "f=function(n)return n<1 and 1or f(n-1)end", 0),
        ("php", "$f=fn($n)=>$n;", 3),
        ("php", "$f=function($n)use(&$f){};", 0),
        ("php", "$f=fn($n)=>[$n=>$n]", 3),
        ("php", "$f=fn($n)=>eval('return $f;');", 0),
        ("c", "f=1;g(){}", 0),
    ],
)
def test_unreferenced_function_name_is_not_counted(language_name, code, uncounted_byte_count):
    assert build_counted_source(code.encode(), get_language(language_name)).bytes == len(code) - uncounted_byte_count


@pytest.mark.parametrize(
    ("code", "uncounted_byte_count"),
    [
        ("f=->n,a=n{a+n}", 2),
        ("f=->n,a=n.abs,b={}{a+n}", 2),
        ("g=->x,y=x{y};f=->n,a=g[n]+n{->b=a{b}[]}", 2),
        ("f=->n,a=n{n<1?a:f[n-1]}", 0),
        ("f=->n,g=f{g[n]}", 0),
        ("f=2.method:*", 2),
    ],
)
def test_unreferenced_ruby_function_name_is_removed(code, uncounted_byte_count):
    source = build_counted_source(code.encode(), get_language("ruby"))
    assert source.code.decode() == (code.replace("f=", "", 1) if uncounted_byte_count else code)


def test_code_page_is_ignored_when_language_is_overridden(write_file):
    assert read_source(write_file("c.jelly", "#Æ"), get_language("python")).bytes == 3
