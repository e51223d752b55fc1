"""One line on standard error that shows how far a long batch is."""

import sys
import time
from datetime import timedelta

# A batch that ends sooner shows nothing.
QUIET_SECONDS = 2
SECONDS_BETWEEN_LINES = 0.2


class Progress:
    def __init__(self, total: int, wanted: bool | None) -> None:
        """Unless `wanted` says otherwise, it shows only in a terminal or a notebook."""
        is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._is_on = is_watched if wanted is None else wanted
        self._total = total
        self._start = time.monotonic()
        self._due = self._start + (0 if wanted else QUIET_SECONDS)
        self._width = 0

    def show(self, done: int) -> None:
        now = time.monotonic()
        if self._is_on and (now >= self._due or (self._width and done == self._total)):
            left = timedelta(seconds=round((now - self._start) / done * (self._total - done)))
            line = f"{done}/{self._total} battles, {left} left".ljust(self._width)
            print("\r" + line, end="", file=sys.stderr, flush=True)
            self._due, self._width = now + SECONDS_BETWEEN_LINES, len(line)

    def close(self) -> None:
        if self._width:
            print(file=sys.stderr)
