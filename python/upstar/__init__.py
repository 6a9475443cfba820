"""A combinatorial game theory engine: who wins, by how much, and with which move.

>>> board = domineering(2, 3)
>>> str(board), board + 1 > 0, temperature(board)
('{2|-1/2}', True, Fraction(5, 4))

Every function and ruleset of the calculator is here under the same name.
"""

import builtins as _builtins

from . import _native
from ._census import Census as Census
from ._census import census as census
from ._errors import Error as Error
from ._errors import InputError as InputError
from ._errors import LimitError as LimitError
from ._errors import MemoryLimitError as MemoryLimitError
from ._errors import Rejected as Rejected
from ._errors import RulesetError as RulesetError
from ._errors import SizeLimitError as SizeLimitError
from ._errors import TimeLimitError as TimeLimitError
from ._functions import *  # noqa: F403
from ._limits import limits as limits
from ._names import Outcome as Outcome
from ._names import Player as Player
from ._native import release_memory as release_memory
from ._objects import Game as Game
from ._objects import Position as Position
from ._objects import Rules as Rules
from ._objects import Thermograph as Thermograph
from ._objects import evaluate as evaluate
from ._reports import Picture as Picture
from ._reports import Report as Report
from ._reports import check as check
from ._reports import draw as draw
from ._reports import explain as explain
from ._reports import go_endgame as go_endgame
from ._reports import heap as heap
from ._reports import prove as prove
from ._reports import quotient as quotient
from ._reports import solve as solve
from ._reports import strategy as strategy
from ._reports import worksheet as worksheet
from ._ruleset import Ruleset as Ruleset
from ._soundness import check_ruleset as check_ruleset

__version__ = _native.VERSION

# `from upstar import *` must leave Python's own `sum`, `len` and the like alone.
globals()["__all__"] = [
    name for name in dir() if not name.startswith("_") and not hasattr(_builtins, name)
]
