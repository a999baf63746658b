"""Languages with syntax-aware rewrites. Each has a module and an .idioms file."""

import importlib
import importlib.util

from verifier.shortening.language_rules import LanguageRules


def find_language_rules(language_name: str) -> LanguageRules | None:
    module = f"{__name__}.{language_name}"
    if not language_name.isalpha() or not importlib.util.find_spec(module):
        return None
    rules: LanguageRules = importlib.import_module(module).LANGUAGE_RULES
    return rules
