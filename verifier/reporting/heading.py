"""Determine the language title and flags for a post's heading."""

import os
import re
import shlex
from itertools import dropwhile
from typing import NamedTuple

from verifier.languages import Language, load_languages
from verifier.sources.counting import Source


class PostHeading(NamedTuple):
    title: str
    flags: list[str]
    language: Language | None  # None if no language file matches the command


def build_heading(source: Source, flags: str | None, command: str | None) -> PostHeading:
    """Return the heading for `source`. Parse a `command` such as `perl -p {}` into language and flags."""
    all_flags = shlex.split(flags or "")
    if command is None:
        assert source.language
        return PostHeading(source.language.title, all_flags, source.language)
    path, *arguments = shlex.split(command)
    program = re.sub(r"(?<=\d)(\.\d+)+$", "", os.path.basename(path))  # python3.12 is python3
    languages = filter(None, [source.language, *load_languages().values()])
    language = next((item for item in languages if program in (item.program, item.name, *item.aliases)), None)
    # Drop arguments that are the answer's path or the script of an unknown interpreter.
    options = [argument for argument in arguments if "{}" not in argument and not os.path.isfile(argument)]
    has_script = any(map(os.path.isfile, arguments))
    all_flags += dropwhile(lambda argument: not argument.startswith("-"), options)
    if language and not has_script:
        return PostHeading(language.title, [flag for flag in all_flags if flag not in language.run], language)
    title = program if source.language else _format_title(source.language_name)
    return PostHeading(title, all_flags, None)


def _format_title(name: str) -> str:
    """Capitalize an alphabetic `name` (Jelly), and uppercase any other (05AB1E)."""
    return name.capitalize() if name.isalpha() else name.upper()
