"""Golfed answers in each language get the correct verdict and calling form."""

import pytest

from tests.support.sample_answers import SamplePuzzle, build_parameters
from tests.support.sample_answers import judge_cache as judge_cache
from tests.support.sample_puzzles import (
    CUBE,
    DIFFERENCE,
    EVENS,
    HALF,
    LENGTH,
    MAX_LENGTH,
    NEXT_LETTER,
    ODD,
    PARITY,
    REVERSE,
    SORT,
    SQUARE,
    STARS,
    SUM,
    TRACE,
)

# The last column is a keyword of the expected calling form.
CORRECT_ANSWERS = [
    (SQUARE, "a.c", "f(n){return n*n;}", "returned"),
    (SQUARE, "a.c", "#define f(n)n*n", "returned"),
    (SQUARE, "a.c", "g(a,b){return a*b;}/* h(){ */h(n,i){i=n;return g(n,i);}", "returned"),
    (SQUARE, "a.c", 'void f(int n){printf("%d",n*n);}', "printed"),
    (SQUARE, "a.c", 'main(n){scanf("%d",&n);printf("%d",n*n);}', "stdin"),
    (CUBE, "a.c", "long f(long n){return n*n*n;}", "returned"),
    (CUBE, "a.c", "typedef long long L;L f(n)L n;{return n*n*n;}", "returned"),
    (HALF, "a.c", "double f(double x){return x/2;}", "returned"),
    (HALF, "a.c", "#define f(x)x/2", "returned"),
    (DIFFERENCE, "a.c", "f(b,a){return a-b;}", "order-21"),
    (ODD, "a.c", "f(n){return n%2*7;}", "returned"),
    (PARITY, "a.c", 'char*f(n){return n%2?"odd":"even";}', "returned"),
    (PARITY, "a.c", 'f(n){return n%2?"odd":"even";}', "out-address"),
    (STARS, "a.c", "f(n,s)char*s;{for(;n--;)*s++=42;}", "out-buffer"),
    (REVERSE, "a.c", "f(char*s){*s&&f(s+1)+putchar(*s);}", "printed"),
    (REVERSE, "a.c", "f(int*s){int*e=s+wcslen(s),t;for(;s<--e;*e=t)t=*s,*s++=*e;}", "in-place"),
    (LENGTH, "a.c", "f(int*s){return*s?1+f(s+1):0;}", "returned"),
    (NEXT_LETTER, "a.c", "f(c){return c+1;}", "out-codes"),
    (SUM, "a.c", "f(a,n)int*a;{return n--?*a+f(a+1,n):0;}", "with-length"),
    (SUM, "a.c", "long f(int n,long a[]){return n--?a[n]+f(n,a):0;}", "length-first"),
    (SUM, "a.c", "f(int*a){return*a?*a+f(a+1):0;}", "zero-ended"),
    (SORT, "a.c", "c(int*a,int*b){return*a-*b;}f(int*a,int n){qsort(a,n,4,c);}", "in-place"),
    (EVENS, "a.c", "f(a,n,o)int*a,*o;{for(;n--;a++)*a%2||(*o++=*a);}", "out-buffer"),
    (SQUARE, "a.c", "f(int*n){*n*=*n;}", "out-pointer"),
    (SQUARE, "a.c", 'main(n,s){s="%d";scanf(s,&n);printf(s,n*n);}', "stdin"),
    (MAX_LENGTH, "a.c", "f(char**s){return*s?fmax(strlen(*s),f(s+1)):0;}", "returned"),
    (TRACE, "a.c", "f(int**a,int n){return n--?a[n][n]+f(a,n):0;}", "with-length"),
    (TRACE, "a.c", "t;f(int n,int a[][n]){for(t=0;n--;)t+=a[n][n];return t;}", "length-first"),
    (TRACE, "a.c", "f(a,n)int(*a)[9];{return n--?a[n][n]+f(a,n):0;}", "with-length"),
    (SQUARE, "a.cpp", "#import<iostream>\nint main(){int n;std::cin>>n;std::cout<<n*n;}", "stdin"),
    (
        SQUARE,
        "a.java",
        "class H{}public class Any{public static void main(String[]a){var n=new Long(a[0]);System.out.print(n*n);}}",
        "argv",
    ),
    (SUM, "a.hs", "sum", "returned"),
    (SORT, "a.hs", "import Data.List\nf=sort", "returned"),
    (DIFFERENCE, "a.hs", "a#b=a%b\nx%y|y<1=x|1>0=(x-1)%(y-1)", "returned"),
    (STARS, "a.hs", "g=('*'<$)\n\\n->putStr$g[1..n]", "printed"),
    (REVERSE, "a.hs", "main=interact reverse", "no-newline"),
    (SQUARE, "a.sh", "echo $[$1**2]", "argv"),
    (STARS, "a.sh", "(($1))&&printf \\*&&$0 $[$1-1]", "argv"),
    (SORT, "a.sh", "sort -n <(tr ' ' '\\n')", "stdin"),
    (STARS, "a.sh", "yes \\*|head -$1|tr -d '\\n'", "argv"),
    (SQUARE, "a.php", "<?=$argv[1]**2;", "argv"),
    (SQUARE, "a.php", "echo$argv[1]**2+$unset;", "argv"),
    (REVERSE, "a.php", "<?=strrev($argn);", "stdin"),
    (REVERSE, "a.php", "strrev", "returned"),
    (SUM, "a.php", "function f($a){return$a?array_pop($a)+f($a):0;}", "returned"),
    (SORT, "a.php", "<?php function(&$a){sort($a);}", "in-place"),
    (EVENS, "a.php", "fn($a)=>array_filter($a,fn($n)=>~$n&1)", "out-keyed"),
    (DIFFERENCE, "a.php", "$f=fn($a)=>fn($b)=>$a-$b;", "curried"),
    (SQUARE, "a.lua", "print((...)*...)", "argv"),
    (SQUARE, "a.lua", "n=io.read'n'print(n*n)", "stdin"),
    (SQUARE, "a.lua", "print(arg[1]*arg[1])", "argv"),
    (SQUARE, "a.lua", 'load"return(...)^2"', "returned"),
    (LENGTH, "a.lua", "utf8.len", "returned"),
    (ODD, "a.lua", "function g(n)return n%2 end\nfunction(n)return g(n)>0 end", "returned"),
    (SUM, "a.lua", "function s(t)return#t>0 and table.remove(t)+s(t)or 0 end", "returned"),
    (SQUARE, "a.awk", "{print$1^2}", "stdin"),
    (REVERSE, "a.sed", "G;:a;s/\\(.\\)\\(\\n.*\\)/\\2\\1/;ta;s/\\n//", "stdin"),
    (SORT, "a.jq", "sort", "json"),
    (REVERSE, "a.jq", "explode|reverse|implode", "literal"),
]
WRONG_ANSWERS = [
    (SUM, "a.c", "t;f(int*a,int n){for(;n--;)t+=a[n];return t;}"),  # `t` persists between calls
    (SUM, "a.c", "f(int*a,int n){return n<0?0:a[n]+f(a,n-1);}"),  # reads past the end
    (SQUARE, "a.c", "f(n,i){return n*n+i;}"),  # `i` is uninitialized
    (CUBE, "a.c", "f(n){return n*n*n;}"),  # overflows
    (SORT, "a.c", "f(int*a,int n){}"),
    (REVERSE, "a.c", "f(s){return s;}"),
    (SQUARE, "a.c", "f(n){return n*;}"),
    (EVENS, "a.c", "f(a,n,o)int*a,*o;{for(;n--;o+=~*a++&1)*o=*a;}"),  # may write a trailing odd element
    (SORT, "a.hs", "reverse"),
    (ODD, "a.lua", "function(n)return n%2 end"),  # 0 is truthy
    (SQUARE, "a.php", "function($n){static$t;return$t+=$n*$n;}"),
]
FIXED_OUTPUT = SamplePuzzle("fixed_output", "Hi\n", "expected.out")


@pytest.mark.parametrize(("puzzle", "file_name", "code", "form_keyword"), build_parameters(CORRECT_ANSWERS))
def test_correct_answer_passes_under_expected_form(judge_cache, puzzle, file_name, code, form_keyword):
    report = judge_cache.verify_answer(puzzle, file_name, code)
    assert report.verdict == "pass", report.detail
    assert form_keyword in report.form.split(",")


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters(WRONG_ANSWERS))
def test_wrong_answer_is_rejected(judge_cache, puzzle, file_name, code):
    assert judge_cache.verify_answer(puzzle, file_name, code).verdict in ("wrong", "error")


@pytest.mark.parametrize(("file_name", "code"), [("a.sed", "cHi"), ("a.jq", '"Hi"'), ("a.php", "Hi")])
def test_program_without_input_passes(judge_cache, file_name, code):
    assert judge_cache.verify_answer(FIXED_OUTPUT, file_name, code).verdict == "pass"
