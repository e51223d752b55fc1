"""Play and analyse classic Robocode battles from Python, and train agents in them.

>>> import jarena
>>> result = jarena.battle(["demo.Orbiter", "demo.Target"], rounds=3, seed=1)
>>> result.results[0].firsts
3
"""

from ._battles import BatchOptions, BattleOptions, BattleSpecification, batch, battle
from ._errors import BadInput, JarenaError
from ._jars import CheckReport, ClassSize, Codesize, Finding, MethodSize, check, codesize
from ._recordings import Recording, read_trace
from ._registration import register_environments
from ._results import BattleResult, Incident, ResultRow, Results, Statistics

__all__ = [
    "BadInput",
    "BatchOptions",
    "BattleOptions",
    "BattleResult",
    "BattleSpecification",
    "CheckReport",
    "ClassSize",
    "Codesize",
    "Finding",
    "Incident",
    "JarenaError",
    "MethodSize",
    "Recording",
    "ResultRow",
    "Results",
    "Statistics",
    "batch",
    "battle",
    "check",
    "codesize",
    "read_trace",
]

register_environments()
