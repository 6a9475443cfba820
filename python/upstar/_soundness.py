"""Testing what a ruleset claims against its moves alone."""

from collections import Counter
from collections.abc import Hashable, Iterable

from ._adapter import named_moves, split, symmetry
from ._errors import RulesetError
from ._names import Player
from ._ruleset import Ruleset

#: A sum of positions: each with the number of times that it is there.
Sum = frozenset[tuple[Hashable, int]]


class GameTrees:
    """Numbers game trees by hash consing, so that equal trees have equal numbers."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.known_options: dict[tuple[Hashable, Player], list[Hashable]] = {}
        self.known_sums: dict[tuple[Sum, int], int] = {}
        #: By the numbers of Left's options and of Right's.
        self.numbers: dict[tuple[frozenset[int], frozenset[int]], int] = {}

    def options(self, position: Hashable, player: Player) -> list[Hashable]:
        if (position, player) not in self.known_options:
            moves = named_moves(self.rules, position, player)
            self.known_options[position, player] = [after for _, after in moves]
        return self.known_options[position, player]

    def number(self, parts: Counter[Hashable], depth: int) -> int:
        """The number of a sum's tree, cut off so many moves down."""
        key = (frozenset(parts.items()), depth)
        if key not in self.known_sums:
            left = self.subtrees(parts, Player.LEFT, depth)
            right = self.subtrees(parts, Player.RIGHT, depth)
            number = self.numbers.setdefault((left, right), len(self.numbers))
            self.known_sums[key] = number
        return self.known_sums[key]

    def subtrees(
        self, parts: Counter[Hashable], player: Player, depth: int
    ) -> frozenset[int]:
        if depth == 0:
            return frozenset()
        numbers = set()
        for part in parts:
            others = parts - Counter([part])
            for after in self.options(part, player):
                numbers.add(self.number(others + Counter([after]), depth - 1))
        return frozenset(numbers)

    def are_alike(self, position: Hashable, parts: list[Hashable], depth: int) -> bool:
        """Whether a position has the same tree as the sum of some parts."""
        if parts == [position]:
            return True
        whole = self.number(Counter([position]), depth)
        return whole == self.number(Counter(parts), depth)

    def reachable(self, starts: Iterable[Hashable], depth: int) -> list[Hashable]:
        """The positions within so many moves of the starts, breadth first."""
        reached = dict.fromkeys(starts)
        for _ in range(depth):
            for position in list(reached):
                for player in Player:
                    reached.update(dict.fromkeys(self.options(position, player)))
        return list(reached)


def check_ruleset(
    rules: Ruleset, positions: Iterable[Hashable], *, depth: int = 20
) -> int:
    """Tests `split`, `symmetry` and `impartial` on some small positions.

    All positions within `depth` moves of them are tested too. A claim holds if the game
    trees are the same, down to that depth. Equal values are not enough, since misère play
    would tell them apart. This returns the number of positions tested, or raises
    `RulesetError` with the last of them that fails, which is usually the smallest.
    """
    trees = GameTrees(rules)
    reached = trees.reachable(positions, depth)
    for position in reversed(reached):
        parts = split(rules, position)
        image = symmetry(rules, position)
        left_options = set(trees.options(position, Player.LEFT))
        right_options = set(trees.options(position, Player.RIGHT))
        if rules.impartial and left_options != right_options:
            raise RulesetError(
                f"{rules!r} is said to be impartial, "
                f"but the players' moves differ at {position!r}"
            )
        if not trees.are_alike(position, parts, depth):
            raise RulesetError(
                f"split gives {parts!r} for {position!r}, but their sum has other moves"
            )
        if not trees.are_alike(position, [image], depth):
            raise RulesetError(
                f"symmetry gives {image!r} for {position!r}, but that has other moves"
            )
    return len(reached)
