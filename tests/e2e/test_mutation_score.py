from verifier.cli import main


def test_show_prints_mutation_score(tmp_path, capsys):
    path = tmp_path / "sign.py"
    path.write_text("examples = [(3,), (8,)]\ndef solve(n):\n    if n < 0:\n        return 'minus'\n    return n % 2\n")
    assert main(["show", str(path)]) == 0
    output = capsys.readouterr().out
    assert "89 cases give 2 different results: 1 (52%), 0 (48%).\n" in output
    assert "Never reached: line 4." in output and "line 3: n < 0 -> n <= 0" in output
