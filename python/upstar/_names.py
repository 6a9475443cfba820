"""The players and the outcomes. Each equals its name as text."""

from enum import Enum


class Named(str, Enum):
    """A constant that the engine knows by its name."""

    def __str__(self) -> str:
        return str(self.value)

    __repr__ = __str__


class Player(Named):
    """One of the two players. Positive values favour Left."""

    LEFT = "left"
    RIGHT = "right"

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return Player.RIGHT if self is Player.LEFT else Player.LEFT


class Outcome(Named):
    """Who wins. Two letters are the results when Left starts and when Right does."""

    L = "L"
    R = "R"
    N = "N"
    P = "P"
    D = "D"
    LD = "LD"
    RD = "RD"
    DL = "DL"
    DR = "DR"
