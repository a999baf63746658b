"""Reject the calling forms whose coercions would solve the puzzle for the answer.

A form is disabled for a puzzle if it lets an answer pass that only returns an input, or does nothing. Such
answers are simulated: no process is started.
"""

import copy
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any

from verifier.core.cases import Case
from verifier.execution.requests import AnswerKind, Response, ResultMode
from verifier.forms.form import Form, OutputChannel
from verifier.forms.inputs import build_recursive_converter
from verifier.forms.literal_parser import parse_literal
from verifier.forms.signature import FormConstraints, Signature, generate_forms
from verifier.forms.types import TypeKind
from verifier.judging.batch_executor import decode_results, find_mismatches
from verifier.puzzles.comparison import Comparator

# Yields the puzzle's cases in batches. The first batch nearly always decides.
CaseBatchSupplier = Callable[[], Iterable[list[Case]]]
# Maps the arguments of a call to the output of a trivial answer.
IdentityAnswer = Callable[[list[Any]], Any]
# Formats that output for stdout: with a newline, without one, or as a literal.
OutputFormatter = Callable[[Any], str]
OUTPUT_FORMATTERS: tuple[OutputFormatter, ...] = "{}\n".format, str, "{!r}\n".format
MAX_SPREAD_ARGUMENT_COUNT = 4


class TrivialFormFilter:
    def __init__(self, signature: Signature, comparator: Comparator, get_case_batches: CaseBatchSupplier) -> None:
        self.copies_input = signature.copies_input
        self.comparator, self.get_case_batches = comparator, get_case_batches
        # The form without any coercion: a function's, or a program's where the puzzle admits no function.
        self.baseline_form = next(
            form for kind in AnswerKind for form in generate_forms(signature, kind, None, FormConstraints())
        )

    def is_allowed(self, form: Form) -> bool:
        """Return False if a trivial answer passes under `form` but not under the baseline form."""
        if (form.kind, form.keywords) == (self.baseline_form.kind, self.baseline_form.keywords):
            return True
        if form.is_infinite or not form.argument_specs or not self.baseline_form.argument_specs:
            return True  # a constant output is the intended solution
        if self._is_passed_by(form, lambda arguments: None) or self._strips_input_quotes(form):
            return False
        reads_stdin = form.kind is AnswerKind.PROGRAM or form.calls_function_on_stdin
        answers = [*_build_identity_answers(form), partial(_copy_stdin, form) if reads_stdin else list]
        if form.output_channel is OutputChannel.PRINTED and form.cost > 1:  # it has a coercion
            answers += [partial(_join_arguments, separator) for separator in ("", " ", ",", "\n")]
        if not any(self._is_passed_by(form, answer) for answer in answers):
            return True
        # The puzzle itself may be to return an input.
        return self.copies_input or any(
            self._is_passed_by(self.baseline_form, answer) for answer in _build_identity_answers(self.baseline_form)
        )

    def _strips_input_quotes(self, form: Form) -> bool:
        """Return whether `form` unquotes printed text although every input supplies the quotes."""
        if "literal" not in form.keywords or form.result_type.kind is not TypeKind.TEXT or form.adds_quotes:
            return False
        cases = (case for cases in self.get_case_batches() for case in cases)
        return all(any(map(_is_string_literal, case.arguments)) for case in cases)

    def _is_passed_by(self, form: Form, answer: IdentityAnswer) -> bool:
        formatters = OUTPUT_FORMATTERS if form.output_channel is OutputChannel.PRINTED else OUTPUT_FORMATTERS[:1]
        return any(self._is_passed_with_formatter(form, answer, formatter) for formatter in formatters)

    def _is_passed_with_formatter(self, form: Form, answer: IdentityAnswer, formatter: OutputFormatter) -> bool:
        form = form._replace(decoder=copy.deepcopy(form.decoder))  # a decoder may be stateful
        for cases in self.get_case_batches():
            boundaries = form.get_call_boundaries(cases)
            calls = [form.build_arguments(cases[start:stop]) for start, stop in pairwise(boundaries)]
            response = _simulate_response(form, calls, list(map(answer, calls)), formatter)
            results = decode_results(form, cases, boundaries, response)
            if next(find_mismatches(form, self.comparator, cases, results), None):
                return False
        return True


def _is_string_literal(value: Any) -> bool:
    return isinstance(value, str) and isinstance(content := parse_literal(value), str) and content != value


def _build_identity_answers(form: Form) -> list[IdentityAnswer]:
    """Return, for each argument of `form`, an answer that returns that argument."""

    def build_answer(index: int) -> IdentityAnswer:
        return lambda arguments: arguments[index] if -len(arguments) <= index < len(arguments) else None

    is_spread = any(spec.is_spread for spec in form.argument_specs)
    indices = [*range(MAX_SPREAD_ARGUMENT_COUNT), -1] if is_spread else range(len(form.argument_specs))
    return list(map(build_answer, indices))


def _join_arguments(separator: str, arguments: list[Any]) -> str:
    """Join `arguments` as a language's `print` does."""
    return separator.join(map(str, arguments))


def _copy_stdin(form: Form, arguments: list[Any]) -> str:
    return str(form.pack_arguments(arguments)[0]).removesuffix("\n")


def _simulate_response(form: Form, calls: list[list[Any]], outputs: list[Any], formatter: OutputFormatter) -> Response:
    stdout = [b"" if value is None else formatter(value).encode(errors="replace") for value in outputs]
    if form.kind is AnswerKind.PROGRAM:
        return Response([0] * len(calls), stdout)
    if form.decoder.result_mode is ResultMode.TRUTHINESS:
        return Response(list(map(bool, outputs)), stdout)
    values = calls if form.output_channel is OutputChannel.IN_PLACE else outputs
    # Convert the values as a driver's serialization does.
    values = build_recursive_converter(bytes, list)(values)
    return Response(build_recursive_converter(int, str)(values) if form.is_untyped else values, stdout)
