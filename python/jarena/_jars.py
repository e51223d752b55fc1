"""Checking and weighing jars. The fields are those of the commands' JSON."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from ._fields import build
from ._options import StrPath, flags
from ._program import REFUSED, Run

Division = Literal["1v1", "melee", "team", "twin"]


@dataclass(frozen=True)
class Finding:
    level: Literal["error", "warning"]
    code: str
    place: str
    message: str


@dataclass(frozen=True)
class CheckReport:
    file: str
    ok: bool
    name: str | None
    codesize: int | None
    findings: list[Finding]


@dataclass(frozen=True)
class MethodSize:
    name: str
    codesize: int


@dataclass(frozen=True)
class ClassSize:
    name: str
    codesize: int
    methods: list[MethodSize]


@dataclass(frozen=True)
class Codesize:
    file: str
    codesize: int
    class_: str
    """The weight class. The JSON's name for it is a keyword of Python."""
    spare: int | None
    classes: list[ClassSize]
    """Empty unless `methods` were asked for."""


def check(jar: StrPath, *, division: Division | list[Division] | None = None) -> CheckReport:
    """Says whether a jar would be accepted. Only a file that cannot be read is an error."""

    def complaint(report: Any) -> str:
        return "; ".join(f"{one['place']}: {one['message']}" for one in report["findings"])

    report = _ask(["check", *flags({"division": division})], jar, complaint)
    findings = [build(Finding, finding) for finding in report["findings"]]
    return build(CheckReport, report, findings=findings)


def codesize(path: StrPath, *, methods: bool = False, java: int | None = None) -> Codesize:
    """Weighs a jar, a source, a class file or a folder."""
    command = ["codesize", *flags({"methods": methods, "java": java})]
    size = _ask(command, path, lambda answer: answer.get("error", ""))
    classes = [
        build(ClassSize, one, methods=[build(MethodSize, method) for method in one["methods"]])
        for one in size.get("classes", [])
    ]
    return build(Codesize, size, class_=size["class"], classes=classes)


def _ask(command: list[str], path: StrPath, complaint: Callable[[Any], str]) -> Any:
    """The command's one line of JSON, which also holds its complaint about a file."""
    with closing(Run([*command, "--json", "--", os.fspath(path)])) as run:
        line = run.output.read()
        answer = json.loads(line) if line else None
        if run.wait() not in (0, REFUSED) or not answer:
            raise run.error(complaint(answer) if answer else "")
    return answer
