"""Language definitions: each is a TOML file in `definitions/`, with at most one driver in `drivers/`."""

from verifier.languages.registry import detect_language, get_language, load_languages
from verifier.languages.schema import Language

__all__ = ["Language", "load_languages", "get_language", "detect_language"]
