"""Testing what a ruleset claims against its moves alone."""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache

from ._adapter import named_moves, split, symmetry
from ._errors import RulesetError
from ._names import Player
from ._ruleset import Ruleset


def check_ruleset(
    rules: Ruleset, positions: Iterable[Hashable], *, depth: int = 20
) -> int:
    """Tests `split`, `symmetry` and `impartial` on some small positions, and on all within `depth` moves of them.

    A claim holds if the game trees are the same, down to that depth. Equal values are not enough, since misère
    play would tell them apart. This returns the number of positions tested, or raises `RulesetError` with the
    last of them that fails, which is usually the smallest.
    """
    trees: dict[Hashable, int] = {}

    @cache
    def options(position: Hashable, player: Player) -> tuple[Hashable, ...]:
        return tuple(after for _, after in named_moves(rules, position, player))

    @cache
    def tree(parts: frozenset[tuple[Hashable, int]], depth: int) -> int:
        counts = Counter(dict(parts))

        def side(player: Player) -> frozenset[int]:
            sums = (
                counts - Counter([part]) + Counter([after])
                for part in counts
                for after in options(part, player)
            )
            return (
                frozenset(tree(frozenset(after.items()), depth - 1) for after in sums)
                if depth
                else frozenset()
            )

        return trees.setdefault((side(Player.LEFT), side(Player.RIGHT)), len(trees))

    def is_alike(position: Hashable, parts: list[Hashable]) -> bool:
        return parts == [position] or tree(frozenset([(position, 1)]), depth) == tree(
            frozenset(Counter(parts).items()), depth
        )

    reached = dict.fromkeys(positions)
    for _ in range(depth):
        reached |= {
            after: None
            for position in reached
            for player in Player
            for after in options(position, player)
        }
    for position in reversed(reached):
        parts, image = split(rules, position), symmetry(rules, position)
        if rules.impartial and set(options(position, Player.LEFT)) != set(
            options(position, Player.RIGHT)
        ):
            raise RulesetError(
                f"{rules!r} is said to be impartial, but the players' moves differ at {position!r}"
            )
        if not is_alike(position, parts):
            raise RulesetError(
                f"split gives {parts!r} for {position!r}, but their sum has other moves"
            )
        if not is_alike(position, [image]):
            raise RulesetError(
                f"symmetry gives {image!r} for {position!r}, but that has other moves"
            )
    return len(reached)
