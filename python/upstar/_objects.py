"""Values, positions and rulesets, which the engine holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from numbers import Rational
from typing import Any, TypeAlias, TypeVar, cast

from . import _native
from ._engine import Context, Known, frozen, one_call, request, without_place
from ._errors import Error, InputError, LimitError
from ._names import Outcome, Player

GameLike: TypeAlias = "Game | int | Fraction"
#: An expression, its names, its rule files, and the place in its result.
Recipe: TypeAlias = tuple[str, dict[str, object], dict[str, str], tuple[int, ...]]
HeldType = TypeVar("HeldType", bound="Held")

NAMED: dict[str, object] = {
    str(member): member for kind in (Player, Outcome) for member in kind
}


@one_call()
def run(
    script: str, names: Mapping[str, object], files: Mapping[str, str] | None = None
) -> Any:
    names = {name: frozen(value) for name, value in names.items()}
    context = Context(names, files)
    datum, files = _native.evaluate(script, context.native())

    def wrap(datum: Any, place: tuple[int, ...]) -> Any:
        if isinstance(datum, list):
            return [wrap(item, (*place, index)) for index, item in enumerate(datum)]
        if isinstance(datum, tuple):
            return NAMED.get(datum[0], datum[0])
        if not isinstance(datum, _native.Handle):
            return datum
        kind, label = datum.description()
        held = KINDS[kind]._new(datum)
        held._label = label
        if kind != "value":
            held._recipe, held._is_foreign = (
                (script, names, files, place),
                context.is_foreign,
            )
        if context.may_change and kind in ("position", "ruleset"):
            held._may_change, held._handle = True, None
        return held

    return wrap(datum, ())


def apply(expression: str, **names: object) -> Any:
    """Runs an expression of this package's own."""
    try:
        return run(expression, names)
    except Error as error:
        if error.source != expression:
            raise
        raise without_place(error) from None


def call(
    function: object, arguments: Iterable[object], named: Mapping[str, object]
) -> Any:
    names = {f"a{index}": argument for index, argument in enumerate(arguments)}
    written = [*names, *(f"{name}=b{index}" for index, name in enumerate(named))]
    if not all(name.isidentifier() for name in named):
        raise TypeError("an argument's name must be an identifier")
    names |= {f"b{index}": argument for index, argument in enumerate(named.values())}
    return apply(f"f({', '.join(written)})", f=function, **names)


def evaluate(text: str, /, **names: object) -> Any:
    """The result of an expression of the calculator, or of the last line of a script.

    A number comes back as an `int` or a `Fraction`. Keywords give names that the text may use.

    >>> evaluate("temperature(g + 1)", g=Game("{2|-1/2}"))
    Fraction(5, 4)
    """
    return run(text, names)


def restore(
    script: str, names: dict[str, object], files: dict[str, str], place: tuple[int, ...]
) -> Any:
    result = run(script, names, files)
    for index in place:
        result = result[index]
    return result


def changeable(values: Iterable[object]) -> Iterator[Held]:
    """Those among some arguments that are made again for each call."""
    for value in values:
        if isinstance(value, list):
            yield from changeable(value)
        elif isinstance(value, Held) and value._may_change:
            yield value


class Held(Known):
    _handle: Any
    _recipe: Recipe
    _label: str | None = None

    @classmethod
    def _new(cls: type[HeldType], handle: object) -> HeldType:
        held = object.__new__(cls)
        held._handle = handle
        return held

    def _datum(self) -> Any:
        return self._made_again() if self._may_change else self._handle

    def _made_again(self) -> Any:
        """The handle for the call that is running, made by the rules as they are now."""
        with one_call() as known:
            # A long sum is a long chain of recipes, so this does not recurse.
            waiting: list[Held] = [self]
            while waiting:
                held = waiting.pop()
                if id(held) in known:
                    continue
                script, names, files, _ = held._recipe
                if missing := [
                    item for item in changeable(names.values()) if id(item) not in known
                ]:
                    waiting += [held, *missing]
                    continue
                datum, _ = _native.evaluate(script, Context(names, files).native())
                known[id(held)] = (held, held._place_in(datum))
            return known[id(self)][1]

    def _place_in(self, result: Any) -> Any:
        """Its own handle, in a result that may be a list."""
        place = self._recipe[3]
        for index in place:
            result = (
                result[index]
                if isinstance(result, list) and index < len(result)
                else None
            )
        if place and not (
            isinstance(result, _native.Handle)
            and result.description()[1] == self._label
        ):
            raise InputError(
                f"the rules have changed since {self!r} was listed", "list it again"
            )
        return result

    def _text(self, notation: str) -> str:
        return str(request("eval", "expression", self, notation=notation)["result"])

    def _svg(self, view: str) -> str | None:
        try:
            return str(request("draw", "expression", self, view=view)["svg"])
        except (InputError, LimitError):
            return None

    def __str__(self) -> str:
        return self._text("ascii")

    def __repr__(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, self._recipe


class Game(Held):
    """An exact value: short, loopy or surreal.

    It is made from an expression, a number, a position, or lists of Left's and Right's options. Games are
    partially ordered, and equal ones hash alike, so `not g < h` does not mean `g >= h`.

    >>> up = Game([0], [Game("*")])
    >>> up > 0, up.is_confused_with(Game("*")), 2 * up + Game("*")
    (True, True, Game('^^*'))
    """

    __module__ = "upstar"

    def __init__(
        self,
        value: str | GameLike | Iterable[GameLike] = 0,
        right: Iterable[GameLike] | None = None,
        /,
    ) -> None:
        if right is not None:
            made = apply("game(a, b)", a=value, b=right)
        elif (given := evaluate(value) if isinstance(value, str) else value) is None:
            raise InputError(f"expected a game, but {value!r} holds no expression")
        else:
            made = apply("value(g)", g=given)
        if isinstance(made, Position):
            raise InputError(f"{made!r} has no value under normal play")
        self._handle = Context({"g": made}).names["g"]

    def _operate(self, expression: str, other: object) -> Any:
        if not isinstance(other, Game) and not is_number(other):
            return NotImplemented
        result = apply(expression, a=self, b=other)
        return result if isinstance(result, Game | bool) else Game(result)

    def _combine(self, expression: str, other: object) -> Game:
        return cast(Game, self._operate(expression, other))

    def _compare(self, sign: str, other: object) -> bool:
        return cast(bool, self._operate(f"a {sign} b", other))

    def __add__(self, other: GameLike) -> Game:
        return self._combine("a + b", other)

    def __radd__(self, other: int | Fraction) -> Game:
        # `sum` starts from 0, which must not become a part of its own.
        return (
            self if is_number(other) and other == 0 else self._combine("b + a", other)
        )

    def __sub__(self, other: GameLike) -> Game:
        return self._combine("a - b", other)

    def __rsub__(self, other: int | Fraction) -> Game:
        return self._combine("b - a", other)

    def __neg__(self) -> Game:
        return self._combine("-a", 0)

    def __pos__(self) -> Game:
        return self

    def __mul__(self, other: GameLike) -> Game:
        return self._combine("a * b", other)

    def __rmul__(self, other: int | Fraction) -> Game:
        return self._combine("b * a", other)

    def __truediv__(self, other: GameLike) -> Game:
        return self._combine("a / b", other)

    def __rtruediv__(self, other: int | Fraction) -> Game:
        return self._combine("b / a", other)

    def __and__(self, offside: GameLike) -> Game:
        return self._combine("a & b", offside)

    def __eq__(self, other: object) -> bool:
        try:
            return self._compare("==", other)
        except InputError:
            return isinstance(other, Game) and self._identity() == other._identity()

    def _identity(self) -> object:
        """What stands for the value, where there is none."""
        return id(self)

    def __lt__(self, other: GameLike) -> bool:
        return self._compare("<", other)

    def __le__(self, other: GameLike) -> bool:
        return self._compare("<=", other)

    def __gt__(self, other: GameLike) -> bool:
        return self._compare(">", other)

    def __ge__(self, other: GameLike) -> bool:
        return self._compare(">=", other)

    def is_confused_with(self, other: GameLike) -> bool:
        """Whether whoever starts wins the difference."""
        return bool(apply("a <> b", a=self, b=other))

    @cached_property
    def _hash(self) -> int:
        return self._hash_of_value()

    def _hash_of_value(self) -> int:
        try:
            value = apply("value(g)", g=self)
            if isinstance(value, Game) and (text := value._text("compact")).startswith(
                "infinity"
            ):
                value = apply("onside(g) & offside(g)", g=self)
                text = value._text("compact")
            return hash(text if isinstance(value, Game) else value)
        except InputError:
            return hash(self._identity())

    def __hash__(self) -> int:
        return self._hash_of_value() if self._may_change else self._hash

    def __bool__(self) -> bool:
        return self != 0

    def __repr__(self) -> str:
        return f"Game({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._text("compact"),)

    def _repr_latex_(self) -> str | None:
        return f"${self._text('latex')}$"

    def outcome(self) -> Outcome:
        """Who wins."""
        return Outcome(apply("outcome(g)", g=self))

    def to_fraction(self) -> Fraction:
        """The same number. If it is no rational number, this raises `InputError`."""
        return Fraction(apply("numerator(g) / denominator(g)", g=self))


class Position(Game):
    """A position of a ruleset, or a sum of them. It keeps its moves, and is solved only when a question is asked.

    `repr` tells how it was made. `str`, `==` and `hash` go by its value, which can take long to find; or if it has
    none, by how it was made.
    """

    __module__ = "upstar"

    def __init__(self) -> None:
        raise TypeError(
            "a position is made by a ruleset, like upstar.domineering(4, 5)"
        )

    def __repr__(self) -> str:
        return f"<{self._label}>"

    def _identity(self) -> object:
        label = self._label or ""
        is_whole = label.endswith(")") and "…" not in label and not self._is_foreign
        return (label, frozenset(self._recipe[2].items())) if is_whole else id(self)

    def __str__(self) -> str:
        try:
            return self._text("ascii")
        except InputError:
            return repr(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, self._recipe

    def _repr_latex_(self) -> None:
        return None

    def _repr_svg_(self) -> str | None:
        return self._svg("plain")


class Rules(Held):
    """A ruleset or a function that the engine made, such as `subtraction([1, 3, 4])`. Call it for a position."""

    __module__ = "upstar"

    def __call__(self, *arguments: object, **named: object) -> Any:
        return call(self, arguments, named)


class Thermograph(Held):
    """The walls of a game's thermograph. It draws itself in a notebook."""

    __module__ = "upstar"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Thermograph) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def _repr_svg_(self) -> str | None:
        return self._svg("solved")


def is_number(value: object) -> bool:
    return isinstance(value, Rational) and not isinstance(value, bool)


KINDS: dict[str, type[Held]] = {
    "value": Game,
    "position": Position,
    "ruleset": Rules,
    "thermograph": Thermograph,
}
