"""A progress bar that appears only on a terminal, after DISPLAY_DELAY_SECONDS."""

import sys
from typing import Any, Self

lazy from tqdm import tqdm

from verifier.core.clock import Clock, wall_clock

DISPLAY_DELAY_SECONDS = 0.7
REDRAW_INTERVAL_SECONDS = 0.05


class ProgressBar:
    def __init__(self, total: float, clock: Clock = wall_clock) -> None:
        self.clock = clock
        self.total = total
        self.start_time = self.clock()
        self.last_draw_time = 0.0
        self.bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()

    def update_progress(self, completed: float, status: str) -> None:
        if self.bar is None:
            if not sys.stderr.isatty() or self.clock() - self.start_time < DISPLAY_DELAY_SECONDS:
                return
            tqdm.monitor_interval = 0
            bar_format = "{percentage:3.0f}% {bar:24} {desc}"
            self.bar = tqdm(total=self.total, leave=False, bar_format=bar_format, dynamic_ncols=True)
        if self.clock() - self.last_draw_time > REDRAW_INTERVAL_SECONDS:
            self.last_draw_time = self.clock()
            self.bar.n = min(completed, self.total)
            self.bar.set_description_str(status)
