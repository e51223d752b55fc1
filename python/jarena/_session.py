"""The requests and answers of `jarena train`. `src/remote/training/client.rs` is the other side."""

from __future__ import annotations

import json
import os
import select
import struct
import sys
import time
import weakref
from collections.abc import Mapping
from typing import Any

from ._errors import BadInput, JarenaError
from ._options import flags, plain
from ._program import Run

# A frame starts with its length and its kind.
_HEADER = struct.Struct(">IB")
_JSON, _NUMBERS = 0, 1
_REFUSED = 1
# The seconds for which either side polls before it sleeps. Waking a core can cost more than a step.
_BUSY_WAIT = 200e-6


def json_request(request: object) -> bytes:
    try:
        text = json.dumps(request, default=plain, allow_nan=False).encode()
    except (TypeError, ValueError) as cause:
        raise BadInput(f"expected finite numbers, flags and text in {request!r}") from cause
    return _HEADER.pack(len(text) + 1, _JSON) + text


def numbers_request(doubles: bytes) -> bytes:
    return _HEADER.pack(len(doubles) + 1, _NUMBERS) + doubles


def _can_poll() -> bool:
    """Whether there is a second core, on the one system where polling is known to pay."""
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1


class Session:
    """A running program. It ends when this is closed or collected."""

    def __init__(
        self, setup: Mapping[str, object], options: Mapping[str, object], busy_wait: bool
    ) -> None:
        self._busy_wait = _BUSY_WAIT if busy_wait and _can_poll() else 0.0
        self._last_wait = 0.0
        first = json_request({"setup": {**setup, "busy_wait": self._busy_wait}})
        self._run = Run(["train", *flags(options)], takes_requests=True)
        self.close = weakref.finalize(self, self._run.close)
        if self._busy_wait:
            self._poller = select.poll()
            self._poller.register(self._run.output, select.POLLIN)
        self._is_answered = True
        try:
            self.send(first)
            self.description: dict[str, Any] = json.loads(self.receive())
        except BaseException:
            self.close()
            raise

    def is_usable(self) -> bool:
        """False once it is closed, has ended, or was interrupted before an answer."""
        return self._is_answered and not (self._run.input.closed or self._run.has_ended())

    def send(self, request: bytes) -> None:
        if not self._is_answered or self._run.input.closed:
            raise JarenaError("the environment was closed or interrupted; call reset")
        self._is_answered = False
        try:
            self._run.input.write(request)
            self._run.input.flush()
        except OSError:
            raise self._run.error() from None

    def receive(self) -> bytes:
        start = time.perf_counter()
        if self._last_wait < self._busy_wait:
            while not self._poller.poll(0) and time.perf_counter() - start < self._busy_wait:
                os.sched_yield()
        header = self._run.output.read(_HEADER.size)
        self._last_wait = time.perf_counter() - start
        if len(header) < _HEADER.size:
            raise self._run.error()
        length, kind = _HEADER.unpack(header)
        # Each answer ends with a newline.
        content = self._run.output.read(length - 1)
        if len(content) < length - 1:
            raise self._run.error()
        self._is_answered = True
        if kind == _REFUSED:
            raise BadInput(content[:-1].decode())
        return content[:-1]
