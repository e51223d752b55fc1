"""The exceptions, whose text is the program's own message."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Results


class JarenaError(Exception):
    """A fault of jarena or of its machine."""

    results: Results | None = None
    """After a batch, the battles that were played all the same."""


class BadInput(JarenaError, ValueError):
    """A robot, a file or an option that cannot be used."""
