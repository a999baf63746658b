"""The case source for a strategy that draws a group of related inputs at once, such as words on a board."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from verifier.core.cases import Batch, BatchSolver, CaseBudget, Stage, build_cases, get_input_sort_key
from verifier.core.clock import Deadline
from verifier.core.reduction import ReductionPass, ReductionProblem
from verifier.core.time_limits import REDUCTION_SEARCH_SECONDS
from verifier.fuzzing.choices import ChoiceSequence, DrawnInput, DrawRequest, DrawTask, draw_inputs
from verifier.fuzzing.domain import InputDomain
from verifier.fuzzing.engine import Strategy, redirect_hypothesis_storage
from verifier.fuzzing.uniform_chooser import UniformChooser
lazy from verifier.fuzzing.engine.strategy_runner import StrategyRunner

MAX_EMPTY_DRAWS = 100  # after this many in a row, the strategy is taken to be empty


class GroupChoiceSequences(list[ChoiceSequence]):
    """The shrink context of a batch: the choices of each of its groups."""


class BatchCaseSource(NamedTuple):
    """`create_strategy` imports Hypothesis. The producer calls it while the fixed cases run."""

    create_strategy: Callable[[], Strategy]
    solve_batch: BatchSolver

    def generate_batches(self, budget: CaseBudget) -> Iterator[Batch]:
        if not (remaining_count := budget.fuzzed_case_count):
            return
        runner, request = self._create_runner(), DrawRequest(UniformChooser(Random(budget.seed)))
        while groups := runner.run_task(_draw_groups(request, min(remaining_count, budget.batch_size))):
            groups.sort(key=lambda group: get_input_sort_key(group.arguments[0]))
            inputs = [arguments for group in groups for arguments in group.arguments][:remaining_count]
            remaining_count -= len(inputs)
            context = GroupChoiceSequences(group.choices for group in groups)
            yield Batch(Stage.FUZZED, build_cases(self.solve_batch, inputs), context)

    def create_reduction_passes(self, failed_batch: Batch) -> list[ReductionPass]:
        context = failed_batch.shrink_context
        return [partial(self._shrink_group, context)] if isinstance(context, GroupChoiceSequences) else []

    def _shrink_group(self, context: GroupChoiceSequences, problem: ReductionProblem) -> None:
        """Have Hypothesis shrink the group with the failing input. Later passes get most of the budget."""
        runner, chooser = self._create_runner(), UniformChooser(Random(0))
        groups = runner.run_task(draw_inputs(DrawRequest(chooser, choices) for choices in context))
        arguments = problem.get_best_case().arguments
        if group := next((group for group in groups if arguments in group.arguments), None):
            runner.shrink_input(
                group.choices,
                lambda inputs: problem.try_cases(build_cases(self.solve_batch, inputs)),
                Deadline(problem.get_elapsed_seconds, REDUCTION_SEARCH_SECONDS).has_expired,
            )

    def _create_runner(self) -> StrategyRunner:
        with redirect_hypothesis_storage():
            return StrategyRunner(InputDomain(self.create_strategy(), is_prebuilt=True))


def _draw_groups(request: DrawRequest, input_count: int) -> DrawTask[list[DrawnInput]]:
    """Draw groups until they hold `input_count` inputs. The `arguments` of each result are its inputs."""
    groups, empty_count = [], 0
    while input_count > 0 and empty_count < MAX_EMPTY_DRAWS:
        empty_count += 1
        if (group := (yield request)) and group.arguments:
            groups.append(group)
            input_count, empty_count = input_count - len(group.arguments), 0
    return groups
