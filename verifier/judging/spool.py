"""Generate batches once, in a child process, for any number of readers.

The batches are stored in a temporary file, so memory use does not depend on their count.
"""

import gc
import os
import pickle
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from verifier.core.cases import Batch, Case
from verifier.core.errors import UsageError
from verifier.sandbox.forking import ForkedTask, ParentConnection
from verifier.sandbox.limits import RunCancelledError

BatchCallback = Callable[[Batch], None]
PRODUCER_GC_THRESHOLD = 100_000
STOP_POLL_SECONDS = 0.05
_build_case = partial(tuple.__new__, Case)


class Spool:
    """The batches that `produce` passes to its callback. Iteration is repeatable and thread-safe.

    The constructor forks, so call it before any thread starts. The producer blocks until `start`.
    """

    def __init__(self, produce: Callable[[BatchCallback], None], stop: threading.Event) -> None:
        self.stop_event = stop
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        self.producer = ForkedTask(partial(self._run_producer, produce))
        self.offsets = [0]  # the boundaries of the records in `file`
        self.offset_lock = threading.Lock()
        self.is_started = False

    def start(self) -> None:
        if not self.is_started:
            self.is_started = True
            self.producer.grant_credits(1)

    def __iter__(self) -> Iterator[Batch]:
        self.start()
        for index in count():
            if index + 1 >= len(self.offsets):
                self._wait_for_offset(index + 1)
            start, end = self.offsets[index : index + 2]
            record = pickle.loads(os.pread(self.file.fileno(), end - start, start))
            if record is None:
                return
            if isinstance(record, Exception):
                raise record
            yield record._replace(cases=list(map(_build_case, record.cases)))

    def close(self) -> None:
        self.producer.close()
        self.file.close()

    def _wait_for_offset(self, index: int) -> None:
        with self.offset_lock:
            while index >= len(self.offsets):
                if self.stop_event.is_set():
                    raise RunCancelledError
                if self.producer.wait_for_message(STOP_POLL_SECONDS):
                    try:
                        self.offsets.append(self.producer.receive_message())
                    except EOFError:
                        raise UsageError("the puzzle's case generator process exited unexpectedly") from None

    def _run_producer(self, produce: Callable[[BatchCallback], None], parent: ParentConnection) -> None:
        def write_record(record: Batch | Exception | None) -> None:
            if isinstance(record, Batch):
                # Plain tuples pickle several times as fast as named tuples.
                record = record._replace(cases=list(map(tuple, record.cases)))  # type: ignore[arg-type]
            pickle.dump(record, self.file)
            self.file.flush()
            parent.send_message(self.file.tell())

        # Generation allocates many short-lived objects, so frequent garbage collection only costs time.
        gc.freeze()
        gc.set_threshold(PRODUCER_GC_THRESHOLD)
        os.dup2(2, 1)  # stdout is reserved for results, and the puzzle's code may print
        if parent.wait_for_credit():
            try:
                produce(write_record)
                write_record(None)
            except UsageError as error:
                write_record(error)
            except Exception:
                write_record(RuntimeError(traceback.format_exc()))
