"""A local emulator of Attempt This Online, based on its frontend/lib/urls.ts and its runners."""

import base64
import json
import os
import re
import shlex
import subprocess
import zlib
from typing import NamedTuple

import msgpack
import pytest

RUNNER_COMMANDS = {
    "python": 'python3 OPTIONS code "$@"',
    "ruby": 'ruby OPTIONS code "$@"',
    "node": 'node OPTIONS code "$@"',
    "perl": 'perl OPTIONS code "$@"',
    "bash": 'bash OPTIONS code "$@"',
    "php": 'php OPTIONS code "$@"',
    "lua": 'lua OPTIONS -- code "$@"',
    "awk": 'awk OPTIONS -f code "$@"',
    "sed": 'sed OPTIONS -f code "$@"',
    "jq": 'jq OPTIONS -f code "$@"',
    "java": 'cp code code.java && java OPTIONS code.java "$@"',
    "rust": 'rustc OPTIONS code -o exe && ./exe "$@"',
    "haskell": 'cp code code.hs && ghc OPTIONS code.hs -o exe >&2 && ./exe "$@"',
    "cplusplus_gcc": 'cp code code.cc && g++ OPTIONS code.cc -o exe && ./exe "$@"',
    "c_gcc": 'cp code code.c && gcc OPTIONS code.c -o exe && ./exe "$@"',
}


class Link(NamedTuple):
    language: str
    options: list
    header: bytes
    code: bytes
    footer: bytes
    arguments: list
    stdin: bytes


def decode_link(post):
    (payload,) = re.findall(r"\]\(https://ato\.pxeger\.com/run\?1=([\w-]+)\)", post)
    fields = msgpack.unpackb(zlib.decompress(base64.urlsafe_b64decode(payload + "=="), wbits=-15))
    assert len(fields) == 11

    def decode_field(index):
        return {"utf-8": str.encode, "base64": base64.b64decode}[fields[index + 1]](fields[index])

    return Link(
        fields[0],
        json.loads(fields[1]),
        decode_field(2),
        decode_field(4),
        decode_field(6),
        json.loads(fields[8]),
        decode_field(9),
    )


def skip_if_language_is_missing(result):
    if ": skipped: " in result.err and not os.environ.get("CI"):
        pytest.skip(result.err)


class LinkRun(NamedTuple):
    post: str
    notices: str
    link: Link
    output: str


@pytest.fixture
def run_post_link(run_golfcheck, write_file, tmp_path):
    """Run `golfcheck post` on an answer, then decode the link in the post and execute it locally."""

    def run_post_link(puzzle, name, code, *options):
        write_file(name, code)
        result = run_golfcheck("post", puzzle, name, "--cases", 20, *options)
        skip_if_language_is_missing(result)
        assert result.status == 0 and "no link" not in result.err, result.err
        link = decode_link(result.out)
        program = b"\n".join(filter(None, [link.header, link.code, link.footer]))
        site_directory = write_file("site/code", program).parent
        command = RUNNER_COMMANDS[link.language].replace("OPTIONS", shlex.join(link.options))
        with write_file("site/input", link.stdin).open() as stdin:
            argv = ["sh", "-c", command, "sh", *link.arguments]
            process = subprocess.run(argv, cwd=site_directory, stdin=stdin, capture_output=True, text=True, timeout=120)
        assert process.stdout, process.stderr
        return LinkRun(result.out, result.err, link, process.stdout)

    return run_post_link
