"""Regenerate en.words and fr.words from the Debian packages scowl and hunspell-fr-comprehensive.

Run it as `python -m verifier.solver.lists.rebuild`.
Each list is sorted and uppercase, with one line per two-letter prefix.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from verifier.solver.normalization import strip_accents

LISTS_DIRECTORY = Path(__file__).parent
SCOWL_DIRECTORY = Path("/usr/share/dict/scowl")
HUNSPELL_DIRECTORY = Path("/usr/share/hunspell")

SPELLINGS = ["english", "american", "british", "british_z", "canadian"]
VARIANTS = ["variant_1", "variant_2", "british_variant_1", "british_variant_2"]
# SCOWL levels range from 10 (most frequent) to 95. Level 80 includes the words valid in word games.
MAX_SCOWL_LEVEL = 80
VOWELLESS_WORD_PATTERN = re.compile("brr|crwths?|cwms?|hmm|nth|psst|pwns?|shh|tsks?")

# Prefixes, suffixes, Roman numerals, titles such as "mme", and fragments such as "jusqu".
EXCLUDED_FRENCH_TAGS = {"po:pfx", "po:sfx", "po:nbro", "po:titr", "po:err"}
# The flags that fr.aff declares as KEEPCASE, which marks units and symbols, and as NEEDAFFIX.
KEEPCASE_FLAG = "||"
NEEDAFFIX_FLAG = "()"
SUFFIX_RULE_PATTERN = re.compile(r"(?m)^SFX (\S+) (\S+) ([^\s/]+)\S* (\S+)")


class SuffixRule(NamedTuple):
    """A Hunspell rule: if a stem matches `condition`, replace `stripped_suffix` with `added_suffix`."""

    condition: re.Pattern[str]
    stripped_suffix: str
    added_suffix: str


def read_english_words() -> Iterator[str]:
    """Yield SCOWL's words up to MAX_SCOWL_LEVEL. Its proper nouns and abbreviations are in other files."""
    for spelling in SPELLINGS + VARIANTS:
        for file in SCOWL_DIRECTORY.glob(f"{spelling}-words.*"):
            if int(file.suffix.removeprefix(".")) <= MAX_SCOWL_LEVEL:
                yield from file.read_text(encoding="utf-8").split()


def read_french_words() -> Iterator[str]:
    """Yield every inflection of each stem. Prefix rules are skipped: they form only elisions and units."""
    rules_by_flag = read_french_suffix_rules()
    _count, *entries = (HUNSPELL_DIRECTORY / "fr.dic").read_text(encoding="utf-8").splitlines()
    for entry in entries:
        flagged_stem, *tags = entry.split()
        stem, _, flag_text = flagged_stem.partition("/")
        flags = re.findall("..", flag_text)
        if KEEPCASE_FLAG in flags or EXCLUDED_FRENCH_TAGS.intersection(tags):
            continue
        if NEEDAFFIX_FLAG not in flags:
            yield stem
        for flag in flags:
            for rule in rules_by_flag[flag]:
                if rule.condition.search(stem):
                    yield stem.removesuffix(rule.stripped_suffix) + rule.added_suffix


def read_french_suffix_rules() -> dict[str, list[SuffixRule]]:
    """Group by flag the lines `SFX flag stripped added/flags condition`, where 0 is the empty string."""
    rules_by_flag = defaultdict(list)
    affix_text = (HUNSPELL_DIRECTORY / "fr.aff").read_text(encoding="utf-8")
    for flag, stripped, added, condition in SUFFIX_RULE_PATTERN.findall(affix_text):
        rule = SuffixRule(re.compile(condition + "$"), stripped.strip("0"), added.strip("0"))
        rules_by_flag[flag].append(rule)
    return rules_by_flag


def load_exclusion_pattern(language: str) -> re.Pattern[str]:
    lines = (LISTS_DIRECTORY / f"left-out-{language}.txt").read_text(encoding="utf-8").splitlines()
    return re.compile("|".join(entry for line in lines if not line.startswith("#") for entry in line.split()))


def filter_playable_words(entries: Iterable[str], language: str) -> set[str]:
    """Normalize `entries`, dropping proper nouns, vowelless abbreviations and the exclusion list."""
    exclusion_pattern = load_exclusion_pattern(language)
    words = {strip_accents(entry) for entry in entries if re.fullmatch("[a-zà-öù-ÿœ]+", entry)}
    non_abbreviations = {
        word for word in words if re.search("[aeiouy]", word) or VOWELLESS_WORD_PATTERN.fullmatch(word)
    }
    return {word.upper() for word in non_abbreviations if not exclusion_pattern.fullmatch(word)}


def main() -> None:
    for language, entries in {"en": read_english_words(), "fr": read_french_words()}.items():
        words = sorted(filter_playable_words(entries, language))
        lines = [" ".join(group) + "\n" for _, group in groupby(words, key=lambda word: word[:2])]
        (LISTS_DIRECTORY / f"{language}.words").write_text("".join(lines), encoding="ascii")
        print(f"{language}: {len(words):,} words")


if __name__ == "__main__":
    main()
