"""Between the program's JSON, dataclasses and pandas."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


def build(kind: type[T], fields: Mapping[str, Any], **converted: object) -> T:
    """A dataclass from the JSON fields that it has, some of them already converted."""
    names = {field.name for field in dataclasses.fields(kind)}
    return kind(**{name: fields[name] for name in names & fields.keys()} | converted)


def frame(rows: Iterable[dict[str, Any]], columns: Sequence[str] = ()) -> pandas.DataFrame:
    """A table in which a nested field has a column such as `statistics.shots`.

    Without rows, it has the given `columns`.
    """
    try:
        import pandas
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError("this needs pandas: pip install pandas") from missing
    table = pandas.json_normalize(list(rows))
    return pandas.DataFrame(columns=list(columns)) if table.empty else table
