"""Advance an iterator in a forked process, so that drawing inputs uses more than one core."""

import contextlib
from collections.abc import Iterator
from itertools import islice

from verifier.sandbox.forking import ForkedTask, ParentConnection, can_fork

PIPE_BYTES = 1 << 20
ITEMS_PER_EXTRA_LOOKAHEAD = 10  # so at most about a tenth of the items are computed and never used


@contextlib.contextmanager
def prefetch_items[Item](items: Iterator[Item], lookahead: int) -> Iterator[Iterator[Item]]:
    """Yield an iterator over `items` that computes `lookahead` of them in advance, and more in a long run.

    `items` must be deterministic, must not yield None, and must share no mutable state with the caller.
    """
    if not can_fork():
        yield items
        return

    def send_items(parent: ParentConnection) -> None:
        for sent_count, item in enumerate(items, start=1):
            parent.send_message(item)
            if sent_count >= lookahead:
                parent.wait_for_credit()
        parent.send_message(None)

    with contextlib.closing(ForkedTask(send_items, PIPE_BYTES)) as child:
        yield _receive_items(items, child)


def _receive_items[Item](items: Iterator[Item], child: ForkedTask) -> Iterator[Item]:
    received_count = 0
    with contextlib.suppress(EOFError):
        while (item := child.receive_message()) is not None:
            received_count += 1
            child.grant_credits(1 if received_count % ITEMS_PER_EXTRA_LOOKAHEAD else 2)
            yield item
        return
    # The child failed. Repeating its work here raises the same error, with its traceback.
    yield from islice(items, received_count, None)
