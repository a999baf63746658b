"""Find the answer files among files and directories."""

import os
import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from verifier.core.errors import UsageError
from verifier.core.escaping import escape_control_characters, format_count
from verifier.languages import detect_language
from verifier.sources.counting import STDIN_PATH

IGNORED_DIRECTORIES = {"__pycache__", "node_modules"}
NON_SOURCE_FILE_PATTERN = re.compile(
    r"(readme|licen[cs]e)(\.txt)?|.*\.(md|rst|html|pdf|png|jpg|csv|json)", re.IGNORECASE
)
MAX_LISTED_FILE_COUNT = 5


class DiscoveredFiles(NamedTuple):
    answer_paths: list[str]
    skipped_paths: list[str]

    def format_skipped_files(self) -> str:
        """Summarize `skipped_paths` in one line, listing possible answers first."""
        names = sorted(map(os.path.basename, self.skipped_paths), key=_is_hidden_or_non_source)
        name_list = ", ".join(names[:MAX_LISTED_FILE_COUNT] + ["..."] * (len(names) > MAX_LISTED_FILE_COUNT))
        file_count = format_count(len(names), "file")
        return escape_control_characters(f"ignored {file_count}: not answers ({name_list})")


def _is_hidden_or_non_source(name: str) -> bool:
    return name.startswith(".") or bool(NON_SOURCE_FILE_PATTERN.fullmatch(name))


def find_answers(
    paths: Sequence[str],
    *,
    any_extension: bool = False,
    extensions: Container[str] = (),
    excluded_paths: Sequence[str] = (),
) -> DiscoveredFiles:
    """Return the files in `paths`, and the answers found recursively in its directories.

    In a directory, an answer is a visible regular file, not in `excluded_paths`, whose extension belongs to a
    language or is in `extensions`. `any_extension` accepts all but documentation, image and data files.
    """
    answer_paths: list[str] = []
    skipped_paths: list[str] = []
    excluded_real_paths = set(map(os.path.realpath, excluded_paths))
    for path in paths:
        if not os.path.isdir(path):
            if path != STDIN_PATH and not os.path.exists(path):
                raise UsageError(f"{path}: no such file or directory")
            answer_paths.append(path)
            continue
        for directory, subdirectories, names in os.walk(path, onerror=_raise_error):
            subdirectories[:] = sorted(
                name for name in subdirectories if name[0] != "." and name not in IGNORED_DIRECTORIES
            )
            for name in sorted(names):
                file = os.path.join(directory, name)
                # A symlink in an untrusted directory could point to one of the user's own files.
                is_visible_file = name[0] != "." and os.path.isfile(file) and not os.path.islink(file)
                has_source_extension = (
                    detect_language(name)
                    or os.path.splitext(name)[1].lower() in extensions
                    or (any_extension and not NON_SOURCE_FILE_PATTERN.fullmatch(name))
                )
                if is_visible_file and has_source_extension and os.path.realpath(file) not in excluded_real_paths:
                    answer_paths.append(file)
                else:
                    skipped_paths.append(file)
    if not answer_paths:
        hint = f" ({len(skipped_paths)} ignored; --language or --command accepts other extensions)"
        raise UsageError(f"no answers in {', '.join(paths)}{hint if skipped_paths else ''}")
    unique_paths = {os.path.normpath(path): path for path in answer_paths}
    return DiscoveredFiles(list(unique_paths.values()), skipped_paths)


def _raise_error(error: OSError) -> None:
    raise error
