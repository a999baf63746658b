"""`golfcheck post`: the text of a post, and which answers are accepted."""

DIGIT_SUM_ANSWER = "lambda n:sum(map(int,str(n)))"


def test_post_omits_path_and_command(run_golfcheck, write_file):
    write_file("cases.txt", "Tests:\n1 -> 2\n5 -> 10")
    write_file("a.pl", "$_*=2")
    result = run_golfcheck("post", "cases.txt", "a.pl", "--command", "perl -p {}", "--was", 9, "--seed", 1)
    title, code, link, *paragraphs = result.out.strip().split("\n\n")
    assert (title, code) == ("# Perl 5 `-p`, <s>9</s> 5 bytes", "```perl\n$_*=2\n```")
    assert link.startswith("[Attempt This Online!](")
    assert paragraphs == [
        "A full program that takes input, from stdin. It prints the result.",
        "Checked with golfcheck on 2 listed cases (seed 1).",
    ]


def test_post_describes_result_format(run_golfcheck, write_file):
    write_file("cases.txt", "abc -> cba\nxy -> yx")
    write_file("a.py", "lambda s:[*s][::-1]")
    assert "takes input. It returns the result, as characters." in run_golfcheck("post", "cases.txt", "a.py").out


def test_post_formats_previous_scores_backticks_and_control_characters(run_golfcheck, write_file, digit_sum_puzzle):
    write_file("a.py", f"f={DIGIT_SUM_ANSWER}#```\n")
    output = run_golfcheck("post", "digits.py", "a.py", "--was", 120, 99, "--cases", 20).out
    assert output.startswith(f"# Python 3, <s>120</s> <s>99</s> 33 bytes\n\n````python\n{DIGIT_SUM_ANSWER}#```\n````\n")
    assert "An anonymous function that takes number. It returns the result." in output
    write_file("a.py", f"{DIGIT_SUM_ANSWER}#\x1b")
    assert (DIGIT_SUM_ANSWER.encode().hex() + "23\n1b") in run_golfcheck("post", "digits.py", "a.py", "--cases", 20).out


def test_slow_answer_is_rejected_without_allow_slow(run_golfcheck, write_file, hunt_source):
    write_file("a.py", hunt_source + "def f(b, w):\n while len(w) > 9: pass\n return spells(b, w)")
    result = run_golfcheck("post", "hunt", "a.py", "--timeout", 0.1)
    assert (result.status, result.out) == (1, "")
    assert "too slow" in run_golfcheck("post", "hunt", "a.py", "--timeout", 0.1, "--allow-slow").out
