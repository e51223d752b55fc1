"""The ids of the Gymnasium environments, and their defaults."""

from importlib.util import find_spec

# The rumble's two kinds of battle between single robots.
_DEFAULTS: dict[str, dict[str, object]] = {
    "jarena/Duel-v0": {"opponent": "demo.Patrol"},
    "jarena/Melee-v0": {
        "opponent": ["demo.Orbiter", "demo.Patrol", "demo.Rammer", "demo.Rookie", "demo.Weaver"],
        "opponent_count": 9,
        "field": (1000, 1000),
    },
}


def register_environments() -> None:
    """Does nothing without Gymnasium, which the rest of the package does not need."""
    if find_spec("gymnasium") is None:
        return
    import gymnasium

    for name, defaults in _DEFAULTS.items():
        gymnasium.register(
            name,
            entry_point="jarena.gym:RobotEnv",
            vector_entry_point="jarena.gym:RobotVectorEnv",
            kwargs=defaults,
        )
