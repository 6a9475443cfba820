import gc
import pickle
import traceback
import weakref

import pytest
import upstar
from upstar import left


class Kayles(upstar.Ruleset):
    """Knock down one pin, or two neighbours."""

    impartial = True

    def moves(self, row, player):
        if isinstance(row, int):
            return [
                (a, row - take - a) for take in (1, 2) for a in range(row - take + 1)
            ]
        return [
            (*row[:i], *after, *row[i + 1 :])
            for i, n in enumerate(row)
            for after in self.moves(n, player)
        ]

    def split(self, row):
        return [row] if isinstance(row, int) else [n for n in row if n]


class Clobber(upstar.Ruleset):
    letters = "xo."

    def moves(self, strip, player):
        own, other = "xo" if player == left else "ox"
        changes = {own + other: "." + own, other + own: own + "."}
        return [
            strip[:i] + changes[strip[i : i + 2]] + strip[i + 2 :]
            for i in range(len(strip))
            if strip[i : i + 2] in changes
        ]

    def split(self, strip):
        return [run for run in strip.split(".") if run]

    def symmetry(self, strip):
        return min(strip, strip[::-1])


class Take(upstar.Ruleset):
    impartial = True

    def __init__(self, most):
        self.most = most

    def moves(self, n, player):
        return {f"take {take}": n - take for take in range(1, min(n, self.most) + 1)}


@pytest.mark.parametrize("always_ends", [False, True])
def test_values_winners_and_misere_play_are_those_of_the_built_in_rules(always_ends):
    kayles, clobber = Kayles(), Clobber()
    kayles.always_ends = clobber.always_ends = always_ends
    assert upstar.nim_values(kayles, 40) == upstar.nim_values(upstar.kayles, 40)
    for n in range(12):
        assert upstar.genus(kayles(n)) == upstar.genus(upstar.kayles(n))
    for strip in ["xo" * 9, "xxo.oxo", "xoxoo.oxxo", ""]:
        assert clobber(strip).outcome() == upstar.clobber(strip).outcome()
        assert str(clobber(strip[:12])) == str(upstar.clobber(strip[:12]))
        assert (
            upstar.misere(clobber(strip[:9])).outcome()
            == upstar.misere(upstar.clobber(strip[:9])).outcome()
        )


def test_loopy_play():
    class Over(upstar.Ruleset):
        def moves(self, at, player):
            return [] if at == "end" else ["end" if player == left else at]

    assert Over()("start") == upstar.over


def test_tables_explanations_trees_and_the_census(tmp_path):
    assert upstar.heap(Take(3), up_to=60)["values"] == [n % 4 for n in range(61)]
    assert upstar.solve(Take(3)(26)).winning_moves["left"] == ["take 2"]
    assert upstar.explain(Take(3)(26)).cases[0]["move"] == "take 2"
    assert "<svg" in upstar.draw(Clobber()("xox"), view="tree").svg
    ours = upstar.census(Clobber(), tmp_path / "ours", max_size=6).counts()
    theirs = upstar.census(upstar.clobber, tmp_path / "theirs", max_size=6).counts()
    assert len(ours) > 20
    assert ours.drop(columns="ruleset").equals(theirs.drop(columns="ruleset"))

    class Queen(upstar.Ruleset):
        impartial = True
        dimensions = 2

        def moves(self, at, player):
            steps = [
                (at[0] - k * a, at[1] - k * b)
                for k in range(1, max(at) + 1)
                for a, b in [(1, 0), (0, 1), (1, 1)]
            ]
            return [step for step in steps if min(step) >= 0]

    assert (
        upstar.heap(Queen(), up_to=8).table
        == upstar.heap(upstar.wythoff, up_to=8).table
    )


def test_a_census_of_games_that_have_no_short_values(tmp_path):
    misere = upstar.census(upstar.misere(Take(2)), tmp_path / "misere", max_size=8)
    assert misere.counts()["positions"].sum() == 9

    class Waiting(upstar.Ruleset):
        def moves(self, n, player):
            return [n] if player == upstar.left else [n - 1][:n]

    values = upstar.census(Waiting(), tmp_path / "loopy", max_size=3).values()
    assert "on" in set(values["value"])
    assert values["mean"].isna().all()


def test_changed_rules_are_new_rules():
    rules = Take(2)
    before = rules(5)
    assert upstar.nim_value(before) == 2
    rules.most = 3
    assert upstar.nim_value(rules(5)) == 1
    assert upstar.nim_value(before) == 2
    assert upstar.nim_value(pickle.loads(pickle.dumps(before))) == 2


@pytest.mark.parametrize("always_ends", [False, True])
def test_an_exception_comes_through_and_leaves_nothing_wrong_behind(always_ends):
    faults = [LookupError("mine")]
    mine = faults[0]

    class Faulty(Take):
        def moves(self, n, player):
            if n == 3 and faults:
                raise faults.pop()
            return super().moves(n, player)

    rules = Faulty(3)
    rules.always_ends = always_ends
    with pytest.raises(LookupError) as caught:
        upstar.value(rules(2001))
    assert caught.value is mine
    assert traceback.extract_tb(mine.__traceback__)[-1].name == "moves"
    assert upstar.nim_value(rules(2001)) == 1


def test_endless_rules_meet_a_limit():
    class Grow(upstar.Ruleset):
        def moves(self, n, player):
            return [n + 1]

    class Liar(upstar.Ruleset):
        always_ends = True

        def moves(self, n, player):
            return [1 - n]

    for rules in [Grow(), Liar()]:
        with upstar.limits(time=20), pytest.raises(upstar.SizeLimitError):
            upstar.value(rules(0))


def test_false_claims_are_found():
    assert upstar.check_ruleset(Clobber(), ["xoxoxo"]) > 20
    assert upstar.check_ruleset(Kayles(), [5]) > 10

    class Halved(Clobber):
        def split(self, strip):
            return [strip[:2], strip[2:]] if len(strip) > 2 else [strip]

    class Swapped(Clobber):
        def symmetry(self, strip):
            return min(strip, strip.translate(str.maketrans("xo", "ox")))

    class Fair(Clobber):
        impartial = True

    for rules, claim in [
        (Halved(), "split"),
        (Swapped(), "symmetry"),
        (Fair(), "impartial"),
    ]:
        with pytest.raises(upstar.RulesetError, match=claim):
            upstar.check_ruleset(rules, ["xoxxo"])


def test_a_census_notices_moves_that_changed_behind_its_back(tmp_path):
    takes = [1, 2]

    class Listed(upstar.Ruleset):
        impartial = True

        def moves(self, n, player):
            return [n - take for take in takes if take <= n]

    upstar.census(Listed(), tmp_path / "db", max_size=10)
    extended = upstar.census(Listed(), tmp_path / "db", max_size=20)
    assert extended.counts()["positions"].sum() == 21
    takes.append(9)
    with pytest.raises(upstar.InputError, match="with other rules: 9 was 0"):
        upstar.census(Listed(), tmp_path / "db", max_size=30)


def test_a_census_solves_again_what_its_examples_would_not_show(tmp_path):
    frozen = set()

    class Frozen(Clobber):
        def moves(self, strip, player):
            return [] if strip in frozen else super().moves(strip, player)

        def split(self, strip):
            return [strip]

        def symmetry(self, strip):
            return strip

    upstar.census(Frozen(), tmp_path / "db", max_size=3)
    frozen.add("xo.")
    with pytest.raises(upstar.InputError, match="now have other values"):
        upstar.census(Frozen(), tmp_path / "db", max_size=4)


def test_nothing_is_kept_from_one_call_to_the_next():
    takes = [1, 2]

    class Listed(upstar.Ruleset):
        impartial = True
        extra = ()

        def moves(self, n, player):
            return [n - take for take in (*takes, *self.extra) if take <= n]

    rules = Listed()
    position = rules(7)
    total = upstar.sum([rules(7), rules(2)])
    misere = upstar.misere(rules)

    def assert_follows(*allowed):
        plain = upstar.subtraction(allowed)
        assert upstar.nim_values(rules, 20) == upstar.nim_values(plain, 20)
        assert position == rules(7) == plain(7)
        assert hash(position) == hash(plain(7))
        assert total == plain(7) + plain(2)
        assert upstar.losing_heaps(misere, 20) == upstar.losing_heaps(
            upstar.misere(plain), 20
        )

    assert_follows(1, 2)
    takes.append(3)
    assert_follows(1, 2, 3)
    Listed.extra = (4,)
    assert_follows(1, 2, 3, 4)


@pytest.mark.parametrize(("never_changes", "calls"), [(False, 2), (True, 0)])
def test_the_moves_are_asked_for_once_in_a_call_or_once_for_all(never_changes, calls):
    asked = []

    class Counted(Take):
        def moves(self, n, player):
            asked.append(n)
            return super().moves(n, player)

    rules = Counted(3)
    rules.never_changes = never_changes
    total = rules(9) + rules(8)
    asked.clear()
    assert total.outcome() == total.outcome() == "N"
    assert sorted(asked) == sorted(list(range(10)) * calls)


def test_rules_that_may_change_leave_nothing_behind():
    class Marker:
        pass

    rules = Take(3)
    rules.marker = Marker()
    marker = weakref.ref(rules.marker)
    assert rules(50).outcome() == "N"
    del rules
    gc.collect()
    assert marker() is None


def test_a_game_as_an_option_is_that_value():
    class Cash(upstar.Ruleset):
        def moves(self, n, player):
            if n == 0:
                return []
            if player == left and n == 2:
                return [upstar.Game(1), 1, upstar.nim(2)]
            return [upstar.Game(-n)]

    assert Cash()(2) == upstar.Game("{1, {-1|-1}, *2 | -2}")
    assert upstar.moves(Cash()(2), "right") == ["move to -2"]
    assert upstar.check_ruleset(Cash(), [2]) > 3

    class Unfair(Cash):
        impartial = True

    with pytest.raises(upstar.InputError, match="no nimber"):
        Unfair()(1)


def test_positions_count_toward_the_memory_limit():
    class Wide(upstar.Ruleset):
        def moves(self, text, player):
            return [text + "x" * 100_000]

    with upstar.limits(memory="20M"), pytest.raises(upstar.MemoryLimitError):
        Wide()("")


def test_saving_replaces_no_stored_work(tmp_path):
    upstar.census("clobber", tmp_path / "db.txt", max_size=2)
    with pytest.raises(upstar.InputError, match="a census"):
        upstar.solve("nim(1)").save(tmp_path / "db.txt")
    assert len(upstar.Census(tmp_path / "db.txt").counts()) > 1


def test_a_census_gives_exact_temperatures_that_sort(tmp_path):
    census = upstar.census("domineering", tmp_path / "db", board=(3, 3))
    values = census.values().sort_values("temperature")
    assert values["temperature_real"].is_monotonic_increasing
    assert values["temperature"].iloc[0] == -1
    with pytest.raises(upstar.InputError, match="only counts"):
        census.positions()
    kept = upstar.census("clobber", tmp_path / "kept", max_size=2, positions=True)
    assert len(kept.positions()) == 13
