"""The Hypothesis backend: it replays a prefix of choices and records the resulting choice sequence.

Hypothesis draws a list as one span for each item, followed by an empty span. A span starts with a boolean
that says whether the list continues, unless the list's minimum or maximum length forces that choice.
"""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from verifier.fuzzing.alphabets import BYTE_ALPHABET, build_alphabet
from verifier.fuzzing.choices import Alphabet, DrawRequest, SizeLimits, clamp_number
from verifier.fuzzing.engine.backend import BackendProvider
from verifier.fuzzing.engine.labels import SpanLabels

MAX_SPAN_DEPTH = 97  # Hypothesis ends the example at 100
MAX_SPAN_COUNT = 100_000  # in one input; a list item has two or more
UNBOUNDED_SIZE = 10**10  # the `max_size` that Hypothesis passes for an unbounded string


class InputRejected(BaseException):
    """The choices produce no input. It is not an Exception, so that a puzzle's code does not catch it."""


@dataclass
class StrategyProfile:
    """The observed properties of one strategy, shared across examples."""

    size_limits: SizeLimits
    labels: SpanLabels
    # Hypothesis does not pass a list's `max_size`, so it is observed when a list is forced to end.
    max_lengths: dict[Hashable, int | None] = field(default_factory=dict)
    exceeded_limit: bool = False  # an input that the strategy allows may have been dropped


@dataclass(slots=True)
class ListFrame:
    span_depth: int  # of its items
    outer_prefix: Any
    outer_choices: list[Any]
    item_prefixes: list[Any] | None  # None until a length is chosen
    items: list[Any] = field(default_factory=list)
    item_index: int = 0  # counts discarded items too
    min_length: int | None = None  # known at the first boolean
    key: Hashable = None  # in StrategyProfile.max_lengths
    first_span_count: int = 0  # the provider's `span_count` at the start of the current item
    was_ended_by_choice: bool = False  # as opposed to reaching `max_size`


class ReplayProvider(BackendProvider):
    """After `begin_input` and a draw from the strategy, `choices` holds that input's choice sequence."""

    # Hypothesis allows 8 KiB of choices in an example. Half is kept for the example's last input.
    max_example_bytes = 4096

    def __init__(self, conjecturedata: Any, /) -> None:
        super().__init__(conjecturedata)
        self.spans: list[tuple[int, int]] = []  # (label, number of choices before the span)
        self.prefix: Any = ()  # for the current item of the innermost list, or for the input
        self.choices: list[Any] = []  # the choices made so far at that level
        self.list_frames: list[ListFrame] = []
        self.item_label: int | None = None
        self.span_count = 0
        self.byte_count = 0  # the estimated size of this example's choices
        self.is_rejected = False

    def begin_input(self, request: DrawRequest, profile: StrategyProfile) -> None:
        self.chooser, self.prefix = request
        self.profile, self.size_limits = profile, profile.size_limits
        self.item_label, self.integer_label = profile.labels
        self.choices, self.list_frames, self.span_count = [], [], 0
        self.boundary_values: list[int] = []
        self.is_stress_input = self.is_rejected = False

    def span_start(self, label: int, /) -> None:
        spans = self.spans
        self.span_count += 1
        if label == self.item_label:
            self.byte_count += 1
            self._begin_item(len(spans))
        elif len(spans) > MAX_SPAN_DEPTH or self.span_count > MAX_SPAN_COUNT:
            self.is_rejected = self.profile.exceeded_limit = True
        spans.append((label, len(self.choices)))

    def span_end(self, discard: bool, /) -> None:
        label, start = self.spans.pop()
        frames = self.list_frames
        while frames and frames[-1].span_depth > len(self.spans):
            self._end_list()  # an exception interrupted it, as when `recursive` has too many leaves
        if discard and not self.chooser.allows_retries:
            self.is_rejected = True
        if label == self.item_label:
            self._end_item(frames[-1], discard)
        elif discard:
            # The filter retries, so clear the rejected part of the prefix.
            stop = len(self.choices)
            self.prefix = (*self.prefix[:start], *[None] * (stop - start), *self.prefix[stop:])
            del self.choices[start:]

    def _begin_item(self, span_depth: int) -> None:
        if not self.list_frames or self.list_frames[-1].span_depth != span_depth:
            prefixes = self.prefix[len(self.choices)] if len(self.choices) < len(self.prefix) else None
            self.list_frames.append(
                ListFrame(span_depth, self.prefix, self.choices, prefixes if type(prefixes) is list else None)
            )
        frame = self.list_frames[-1]
        prefixes = frame.item_prefixes
        item_prefix = prefixes[frame.item_index] if prefixes and frame.item_index < len(prefixes) else ()
        self.prefix, self.choices = item_prefix if type(item_prefix) is tuple else (item_prefix,), []
        frame.first_span_count = self.span_count

    def _end_item(self, frame: ListFrame, discard: bool) -> None:
        choices = self.choices
        if not choices and self.span_count == frame.first_span_count:
            self._record_length(frame)
            self._end_list()
            return
        frame.item_index += 1
        if not discard:
            frame.items.append(choices[0] if len(choices) == 1 else tuple(choices))

    def _record_length(self, frame: ListFrame) -> None:
        length, max_lengths = len(frame.items), self.profile.max_lengths
        if frame.min_length is None:
            return  # its length is fixed
        if not frame.was_ended_by_choice and frame.item_index == length and not self.is_rejected:
            max_lengths.setdefault(frame.key, length)
        if length > self.size_limits.get_max_length(frame.min_length, max_lengths.get(frame.key)):
            self.is_stress_input = True

    def _end_list(self) -> None:
        frame = self.list_frames.pop()
        self.prefix, self.choices = frame.outer_prefix, frame.outer_choices
        self.choices.append(frame.items)

    def _continue_list(self, frame: ListFrame, probability: float) -> bool:
        length, max_lengths = len(frame.items), self.profile.max_lengths
        if frame.min_length is None:
            frame.min_length = length
            frame.key = self.spans[-2][0], length, probability
        if frame.item_prefixes is None:
            target_length = self.chooser.choose_length(length, max_lengths.get(frame.key), len(self.list_frames) - 1)
            frame.item_prefixes = [()] * (target_length + frame.item_index - length)
        if frame.item_index < len(frame.item_prefixes) and not self.is_rejected:
            return True
        if (max_length := max_lengths.get(frame.key)) is not None and length >= max_length:
            # The list could be longer, so its key is shared with another list.
            max_lengths[frame.key], self.profile.exceeded_limit = None, True
        frame.was_ended_by_choice = True
        return False

    def _get_prefix_choice(self) -> Any:
        if self.is_rejected:
            raise InputRejected
        index = len(self.choices)
        return self.prefix[index] if index < len(self.prefix) else None

    def draw_boolean(self, p: float = 0.5) -> bool:
        if self.spans[-1][0] == self.item_label and self.span_count == self.list_frames[-1].first_span_count:
            return self._continue_list(self.list_frames[-1], p) if 0 < p < 1 else p == 1
        boolean = self._get_prefix_choice()
        if p in (0, 1):
            boolean = p == 1
        elif type(boolean) is not bool:
            boolean = self.chooser.choose_boolean(p)
        self.choices.append(boolean)
        self.byte_count += 1
        return bool(boolean)

    def draw_integer(
        self,
        min_value: int | None = None,
        max_value: int | None = None,
        *,
        weights: dict[int, float] | None = None,
        shrink_towards: int = 0,
    ) -> int:
        number = self._get_prefix_choice()
        if min_value is None or max_value is None or self.spans[-1][0] == self.integer_label:
            if type(number) is not int:
                number = self.chooser.choose_integer(min_value, max_value)
            number = clamp_number(number, min_value, max_value)
            if number in (min_value, max_value):
                self.boundary_values.append(number)
            limits = self.size_limits
            if limits.is_inferred and abs(number) > (limits.get_max_magnitude(min_value, max_value) or math.inf):
                self.is_stress_input = True
        else:  # an index that selects a branch or an element
            count = max_value - min_value + 1
            offset = (number - min_value) % count if type(number) is int else self.chooser.choose_index(count)
            number = min_value + offset
        self.choices.append(number)
        self.byte_count += 2 + number.bit_length() // 8
        return int(number)

    def draw_float(
        self,
        *,
        min_value: float = -math.inf,
        max_value: float = math.inf,
        allow_nan: bool = True,
        smallest_nonzero_magnitude: float,
    ) -> float:
        value = self._get_prefix_choice()
        if type(value) is not float:
            value = self.chooser.choose_float(min_value, max_value)
        if not (math.isnan(value) and allow_nan):
            value = clamp_float(value, min_value, max_value, smallest_nonzero_magnitude)
        self.choices.append(value)
        self.byte_count += 9
        return float(value)

    def draw_string(self, intervals: Any, *, min_size: int = 0, max_size: int = UNBOUNDED_SIZE) -> str:
        return self._draw_text(build_alphabet(intervals), min_size, max_size)

    def draw_bytes(self, min_size: int = 0, max_size: int = UNBOUNDED_SIZE) -> bytes:
        return self._draw_text(BYTE_ALPHABET, min_size, max_size).encode("latin-1")

    def _draw_text(self, alphabet: Alphabet, min_size: int, max_size: int) -> str:
        choose_string, depth = self.chooser.choose_string, len(self.list_frames)
        max_length = 0 if not alphabet.common_characters else None if max_size >= UNBOUNDED_SIZE else max_size
        text = self._get_prefix_choice()
        if type(text) is not str or max_length == 0:
            text = choose_string(alphabet, min_size, max_length, depth)
        elif not alphabet.contains_all(text):
            text = "".join(
                character if alphabet.contains_all(character) else choose_string(alphabet, 1, 1, depth)
                for character in text
            )
        while (missing_count := min_size - len(text)) > 0:
            text += choose_string(alphabet, missing_count, missing_count, depth)
        text = text[:max_length]
        if len(text) > self.size_limits.get_max_length(min_size, max_length):
            self.is_stress_input = True
        self.choices.append(text)
        self.byte_count += 2 + len(text.encode(errors="surrogatepass"))
        return str(text)


class LargeReplayProvider(ReplayProvider):
    """A provider with no input size limit. Hypothesis does not cache the strategies built in its draws."""

    avoid_realization = True
    max_example_bytes = 50_000  # Hypothesis keeps every choice until the example ends


def clamp_float(value: float, low: float, high: float, min_magnitude: float) -> float:
    """Clamp `value` to the closed interval [`low`, `high`], ordering -0.0 below 0.0.

    A `value` that is NaN or has an absolute value below `min_magnitude` is first flushed to a signed zero.
    A nonzero result with an absolute value below `min_magnitude` is rounded away from zero to `min_magnitude`.
    """

    def get_sort_key(number: float) -> tuple[float, float]:
        return number, math.copysign(1, number)  # -0.0 is below 0.0

    if math.isnan(value) or abs(value) < min_magnitude:
        value = math.copysign(0, value)
    value = min(max(value, low, key=get_sort_key), high, key=get_sort_key)
    if 0 < abs(value) < min_magnitude:
        return math.copysign(min_magnitude, value)
    return value
