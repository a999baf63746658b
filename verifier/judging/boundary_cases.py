"""Select the cases on which an answer most likely depends on state from earlier calls."""

from collections.abc import Sequence

from verifier.core.cases import Case
from verifier.core.values import measure_value
from verifier.puzzles.model import SizeMetric


def select_boundary_cases(cases: Sequence[Case], size_metric: SizeMetric) -> list[Case]:
    """Return the largest and smallest of `cases`, by the first and by the last dimension of `size_metric`.

    The largest may need a warm cache, and the smallest a variable that an empty loop never sets.
    """
    if not cases:
        return []
    sizes = [size_metric.get_size(case.arguments) for case in cases]
    reversed_sizes = [size[::-1] for size in sizes]
    indices = [keys.index(select(keys)) for select in (max, min) for keys in (sizes, reversed_sizes)]
    # A single case can pass by chance, especially a boolean one, so add one with another result.
    differing = [index for index, case in enumerate(cases) if case.expected != cases[indices[0]].expected]
    if differing and indices[1] not in differing:
        indices.append(max(differing, key=sizes.__getitem__))
    if isinstance(cases[0].expected, int | str | list) and not isinstance(cases[0].expected, bool):
        result_sizes = [(measure_value(case.expected), size) for case, size in zip(cases, sizes)]
        indices.append(result_sizes.index(max(result_sizes)))
    return [cases[index] for index in dict.fromkeys(indices)]
