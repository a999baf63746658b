"""Run a Hypothesis test whose choices come from a `BackendProvider`."""

import contextlib
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache
from typing import Any, cast

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky, HypothesisWarning, Unsatisfiable, UnsatisfiedAssumption
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS, PrimitiveProvider

from verifier.fuzzing.engine import Strategy, redirect_hypothesis_storage

type DrawFunction = Callable[[Strategy], Any]

_provider: ContextVar[BackendProvider | None] = ContextVar("provider", default=None)
_generate: ContextVar[Callable[[DrawFunction, Any], Any]] = ContextVar("generate")
_assertion: ContextVar[Callable[[Any], None]] = ContextVar("assertion")


class StopRun(KeyboardInterrupt):
    """Ends a run. After an interrupt, Hypothesis neither shrinks the example nor spends time storing it."""


class CounterexampleFound(Exception):
    """The only exception that Hypothesis treats as a test failure and shrinks."""


class _WrappedError(BaseException):
    """Wraps an error as its `__cause__`, so that it propagates through Hypothesis uncaught."""


@contextlib.contextmanager
def _wrap_errors() -> Iterator[None]:
    try:
        yield
    except CounterexampleFound, UnsatisfiedAssumption:
        raise
    except (Exception, SystemExit) as error:
        raise _WrappedError from error


class BackendProvider(PrimitiveProvider):
    """A provider that `HypothesisTest.run` can pass to the code that draws from it."""

    @contextlib.contextmanager
    def per_test_case_context_manager(self) -> Iterator[None]:
        with _provider.set(self):
            yield


@st.composite
def _draw_example(draw: st.DrawFn) -> Any:
    with _wrap_errors():
        return _generate.get()(draw, _provider.get())


class HypothesisTest[Provider: BackendProvider]:
    """A `@given` test on one backend."""

    def __init__(self, provider_class: type[Provider]) -> None:
        name = f"golfcheck-{provider_class.__name__}"
        AVAILABLE_PROVIDERS[name] = provider_class
        # `given` refuses to be called inside a user's own Hypothesis test. That state is thread-local.
        with ThreadPoolExecutor(1) as pool:
            decorate = pool.submit(given, _draw_example()).result()

        # Every setting that matters is explicit, because the environment selects the default profile.
        @seed(0)
        @settings(
            settings.get_profile("default"),
            backend=name,
            phases=[Phase.generate, Phase.shrink],
            max_examples=sys.maxsize,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @decorate
        def test(value: Any) -> None:
            with _wrap_errors():
                _assertion.get()(value)

        self._test = cast(Callable[[], None], test)

    def run(
        self,
        generate: Callable[[DrawFunction, Provider | None], Any],
        assertion: Callable[[Any], None] = lambda value: None,
    ) -> None:
        """Call `generate` for each example, and `assertion` on its value, until one raises StopRun.

        The run also ends once a counterexample is shrunk, or after hundreds of consecutive invalid examples.
        The provider is None where Hypothesis makes the choices: in the first example, and in shrinking.
        """
        with (
            redirect_hypothesis_storage(),
            # After `gc.freeze`, Hypothesis wrongly warns that its own generator may be collected.
            warnings.catch_warnings(action="ignore", category=HypothesisWarning),
            _provider.set(None),
            _generate.set(generate),
            _assertion.set(assertion),
        ):
            try:
                self._test()
            except StopRun, CounterexampleFound, Flaky, Unsatisfiable:
                pass
            except _WrappedError as wrapper:
                raise cast(BaseException, wrapper.__cause__) from None


@cache
def get_hypothesis_test[Provider: BackendProvider](provider_class: type[Provider]) -> HypothesisTest[Provider]:
    """Return the cached test for `provider_class`, since decorating a test is slower than running it."""
    return HypothesisTest(provider_class)
