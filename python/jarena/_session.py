"""The requests and answers of `jarena train`. `src/remote/training/client.rs` is the other side."""

from __future__ import annotations

import json
import struct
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


def json_request(request: object) -> bytes:
    try:
        text = json.dumps(request, default=plain, allow_nan=False).encode()
    except (TypeError, ValueError) as cause:
        raise BadInput(f"expected finite numbers, flags and text in {request!r}") from cause
    return _HEADER.pack(len(text) + 1, _JSON) + text


def numbers_request(doubles: bytes) -> bytes:
    return _HEADER.pack(len(doubles) + 1, _NUMBERS) + doubles


class Session:
    """A running program. It ends when this is closed or collected."""

    def __init__(self, setup: Mapping[str, object], options: Mapping[str, object]) -> None:
        first = json_request({"setup": setup})
        self._run = Run(["train", *flags(options)], takes_requests=True)
        self.close = weakref.finalize(self, self._run.close)
        self._is_answered = True
        try:
            self.send(first)
            self.description: dict[str, Any] = json.loads(self.receive())
        except BaseException:
            self.close()
            raise

    @property
    def is_usable(self) -> bool:
        """False once it is closed, has failed, or was interrupted before an answer."""
        return self._is_answered and not self._run.input.closed

    def send(self, request: bytes) -> None:
        if not self.is_usable:
            raise JarenaError("the environment was closed or interrupted; call reset")
        self._is_answered = False
        try:
            self._run.input.write(request)
            self._run.input.flush()
        except OSError:
            raise self._run.error() from None

    def receive(self) -> bytes:
        header = self._run.output.read(_HEADER.size)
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
