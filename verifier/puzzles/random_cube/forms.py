"""The signature of f(n, words). A case is one word; one call takes all cases with the same n and seed."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from verifier.core.cases import Case
from verifier.forms.form import DecodeFailure, Form, FormOption, PassingMode, ResultDecoder, SerializationStyle
from verifier.forms.inputs import generate_named_order_forms
from verifier.forms.results import RESULT_MODE_BY_CHANNEL
from verifier.forms.signature import Signature, SignatureParameter
from verifier.forms.types import INTEGER, TEXT, build_list_type
from verifier.puzzles.boards.layouts import BoardRows
from verifier.puzzles.random_cube.transcript import TranscriptError, fold_net, parse_printed_net, parse_word_verdicts

# The word list formats that each passing mode supports, with the cost of each in form detection.
WORD_FORMAT_COSTS = {
    PassingMode.ARGUMENTS: {"list": 0, "spread": 1, "spaced": 1},
    PassingMode.CURRIED: {"list": 0},
    PassingMode.STDIN: {"spread": 0, "spaced": 0, "json": 1},
    PassingMode.STDIN_LINE: {"spaced": 0},
    PassingMode.ARGV: {"spread": 0, "spaced": 1},
}


class WordResult(NamedTuple):
    """An answer's result for one word, and the net that it printed in the same call."""

    net: BoardRows
    is_spellable: bool


def _generate_word_forms(form: Form) -> Iterator[Form]:
    side_length, words = form.argument_specs
    words = words._replace(description="the words")
    for name, cost in WORD_FORMAT_COSTS[form.passing_mode].items():
        spec = words.add_conversion(" ".join, TEXT, "joined by spaces") if name == "spaced" else words
        yield form.apply_option(
            FormOption(name, "as JSON" if name == "json" else "", cost, is_default=name == "list"),
            argument_specs=(side_length, spec._replace(is_spread=name == "spread")),
            style=SerializationStyle.JSON if name == "json" else SerializationStyle.TEXT,
            is_batched=True,
        )


def _generate_decoder_forms(form: Form) -> Iterator[Form]:
    yield form._replace(decoder=ResultDecoder(RESULT_MODE_BY_CHANNEL[form.output_channel], _decode_transcript))


def _decode_transcript(result: Any, cases: Sequence[Case]) -> list[Any]:
    """Decode the output `result` into a `WordResult` or a `DecodeFailure` for each of `cases`."""
    text = "\n".join(map(str, result)) if isinstance(result, list) else str(result)
    try:
        net, remaining_text = parse_printed_net(text, cases[0].arguments[0])
        fold_net(net)
        verdicts = parse_word_verdicts(remaining_text, [case.arguments[1] for case in cases])
        return [WordResult(net, verdict) for verdict in verdicts]
    except TranscriptError as error:
        return [DecodeFailure(text, str(error))] * len(cases)


RANDOM_CUBE_SIGNATURE = Signature(
    (SignatureParameter("n", INTEGER), SignatureParameter("words", build_list_type(TEXT))),
    TEXT,
    decoder_dimension=_generate_decoder_forms,
    input_dimensions=(_generate_word_forms, generate_named_order_forms),
    passing_modes=frozenset(WORD_FORMAT_COSTS),
    prefers_stdout=True,
)
