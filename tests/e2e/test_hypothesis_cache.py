import os

import pytest


@pytest.mark.parametrize("is_writable", [True, False])
def test_unicode_tables_are_cached_outside_the_working_directory(run_golfcheck, write_file, tmp_path, is_writable):
    header = "from hypothesis import strategies as st\n"
    write_file("puzzle.py", header + "inputs = st.tuples(st.text())\ndef solve(s): return len(s)")
    write_file("answer.py", "lambda s:len(s)")
    cache = tmp_path / "cache" if is_writable else write_file("cache", "a file, not a directory")
    environment = {**os.environ, "XDG_CACHE_HOME": str(cache)}
    assert run_golfcheck("check", "puzzle.py", "answer.py", "--cases", 20, env=environment).status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["answer.py", "cache", "puzzle.py"]
    assert any(cache.glob("golfcheck/**/charmap*")) == is_writable
