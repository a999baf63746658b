"""The span labels of a list item and of `integers()`. Labels are opaque, so they are observed in a test."""

from functools import cache
from typing import Any, NamedTuple

from hypothesis import strategies as st

from verifier.fuzzing.engine.backend import BackendProvider, DrawFunction, StopRun, get_hypothesis_test


class SpanLabels(NamedTuple):
    list_item: int
    integer: int


class LabelRecorder(BackendProvider):
    def __init__(self, conjecturedata: Any, /) -> None:
        super().__init__(conjecturedata)
        self.open_labels: list[int] = []
        self.labels: SpanLabels | None = None

    def span_start(self, label: int, /) -> None:
        self.open_labels.append(label)

    def span_end(self, discard: bool, /) -> None:
        self.open_labels.pop()

    def draw_integer(self, *_: Any, **__: Any) -> int:
        self.labels = SpanLabels(*self.open_labels[-2:])
        return 0

    def draw_boolean(self, *_: Any, **__: Any) -> Any:
        raise NotImplementedError("expected only draw_integer while recording span labels")

    draw_float = draw_string = draw_bytes = draw_boolean


@cache
def observe_labels() -> SpanLabels:
    observed: list[SpanLabels] = []

    def generate(draw: DrawFunction, provider: LabelRecorder | None) -> None:
        draw(st.lists(st.integers(), min_size=1, max_size=1))
        if provider and provider.labels:
            observed.append(provider.labels)
            raise StopRun

    get_hypothesis_test(LabelRecorder).run(generate)
    return observed[0]
