"""Options of a method: a dataclass whose values are checked once, at the door."""

from dataclasses import dataclass, field, fields
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any, Self

from coseg_lib.errors import CosegError


def option(default: Any, low: float = 0, high: float = inf, *, choices: Any = None) -> Any:
    """Declare an option. Its kind is the default's; numbers lie between `low` and `high`."""
    return field(default=default, metadata={"low": low, "high": high, "choices": choices})


def _checked(name: str, value: Any, default: Any, low: float, high: float, choices: Any) -> Any:
    if isinstance(default, tuple):
        parts = value if isinstance(value, tuple | list) else [value]
        if not parts:
            raise CosegError(f"{name} needs at least one value")
        return tuple(_checked(name, part, default[0], low, high, choices) for part in parts)
    if choices:
        valid, wanted = value in choices, "one of " + ", ".join(choices)
    elif isinstance(default, bool):
        valid, wanted = value in (True, False), "true or false"
    else:
        whole = isinstance(default, int)
        number = isinstance(value, Integral if whole else Real)
        valid = number and isfinite(value) and low <= value <= high
        wanted = "a whole number" if whole else "a number"
        wanted += f" from {low:g}" + (f" to {high:g}" if high < inf else " up")
    if not valid:
        raise CosegError(f"{name} must be {wanted}, not {value!r}")
    return type(default)(value)


@dataclass(frozen=True)
class Options:
    """The base of every method's options."""

    def __post_init__(self) -> None:
        for entry in fields(self):
            value = _checked(entry.name, getattr(self, entry.name), entry.default, **entry.metadata)
            object.__setattr__(self, entry.name, value)

    @classmethod
    def parse(cls, given: dict[str, Any]) -> Self:
        """Options from keywords, of which an unknown one is an error."""
        known = [entry.name for entry in fields(cls)]
        for name in given:
            if name not in known:
                raise CosegError(f"unknown option {name!r}; this method has {', '.join(known)}")
        return cls(**given)
