"""Measures `upstar go` on a folder of finished games, with KataGo as a second opinion.

    python3 crates/upstar/benches/go_records.py FOLDER --katago PROGRAM --model NETWORK

The records are 19x19 games under territory scoring, with a counted result and no variations. Without KataGo
only the final scores are measured. Its answers are kept in the file that --cache names.
"""

import argparse
import json
import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

COLUMNS = "ABCDEFGHJKLMNOPQRST"
ENDGAME = 20
VISITS = 100
VISITS_FOR_A_LOSS = 50
# KataGo confirms a loss if it sees at least so much of it.
LEAST_LOSS = 0.5
BLUNDER = 2.0
TRIES_FOR_A_BLUNDER = 4
KATAGO_SETTINGS = """
numAnalysisThreads = 1
numSearchThreads = 1
nnMaxBatchSize = 1
numEigenThreadsPerModel = 1
nnCacheSizePowerOfTwo = 16
nnRandomize = false
reportAnalysisWinratesAs = BLACK
"""


@dataclass(frozen=True)
class Move:
    colour: str
    point: str

    @staticmethod
    def from_sgf(colour: str, place: str) -> "Move":
        if place in ("", "tt"):
            return Move(colour, "pass")
        return Move(
            colour,
            f"{COLUMNS[ord(place[0]) - ord('a')]}{19 - (ord(place[1]) - ord('a'))}",
        )

    def sgf(self) -> str:
        if self.point == "pass":
            return f";{self.colour}[]"
        column, row = COLUMNS.index(self.point[0]), 19 - int(self.point[1:])
        return f";{self.colour}[{chr(ord('a') + column)}{chr(ord('a') + row)}]"

    def signed(self, points: float) -> float:
        return points if self.colour == "B" else -points


@dataclass(frozen=True)
class Game:
    name: str
    komi: float
    result: float
    moves: tuple[Move, ...]

    @staticmethod
    def read(file: Path) -> "Game":
        text = file.read_text(errors="replace")
        komi = re.findall(r"KM\[([\d.]+)\]", text)[0]
        winner, margin = re.findall(r"RE\[([BW])\+([\d.]+)\]", text)[0]
        moves = tuple(
            Move.from_sgf(*found) for found in re.findall(r";\s*([BW])\[(\w*)\]", text)
        )
        return Game(
            file.stem, float(komi), Move(winner, "").signed(float(margin)), moves
        )

    def first(self, count: int, *more: Move) -> "Game":
        return replace(self, moves=self.moves[:count] + more)

    def sgf(self) -> str:
        """The moves and the komi, without the result."""
        return (
            f"(;GM[1]SZ[19]KM[{self.komi}]{''.join(move.sgf() for move in self.moves)})"
        )


@dataclass
class Run:
    report: Any
    seconds: float
    megabytes: float

    def score(self) -> float | None:
        score = self.report["score"][f"{self.report['to_play']}_first"]
        return None if score is None else float(Fraction(score))


class Upstar:
    def __init__(self, program: str) -> None:
        self.program = program

    def run(self, game: Game, *flags: str) -> Run:
        with tempfile.NamedTemporaryFile("w", suffix=".sgf") as file:
            file.write(game.sgf())
            file.flush()
            start = time.perf_counter()
            command = [self.program, "go", file.name, "--json", *flags]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                assert process.stdout
                report = json.load(process.stdout)
                usage = os.wait4(process.pid, 0)[2]
            return Run(report, time.perf_counter() - start, usage.ru_maxrss / 1024)

    def firm_losses(self, game: Game, last: int) -> list[Any]:
        moves = self.run(game, "--review", "--last", str(last)).report["moves"]
        return [
            move for move in moves if not move["doubtful"] and int(move["lost"][0]) > 0
        ]


class KataGo:
    def __init__(self, program: str, model: str, cache: Path) -> None:
        self.cache = cache
        self.known: dict[str, float | None] = {}
        if cache.exists():
            self.known = dict(
                json.loads(line) for line in cache.read_text().splitlines()
            )
        self.settings = tempfile.NamedTemporaryFile("w", suffix=".cfg")
        self.settings.write(KATAGO_SETTINGS)
        self.settings.flush()
        command = [program, "analysis", "-config", self.settings.name, "-model", model]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )

    def score(self, game: Game, visits: int = VISITS) -> float | None:
        """Black's lead, or None if the last move is illegal."""
        key = f"{visits} {game.sgf()}"
        if key not in self.known:
            query = {
                "id": game.name,
                "moves": [[move.colour, move.point] for move in game.moves],
                "rules": "japanese",
                "komi": game.komi,
                "boardXSize": 19,
                "boardYSize": 19,
                "maxVisits": visits,
            }
            assert self.process.stdin and self.process.stdout
            print(json.dumps(query), file=self.process.stdin, flush=True)
            self.known[key] = (
                json.loads(self.process.stdout.readline())
                .get("rootInfo", {})
                .get("scoreLead")
            )
            with self.cache.open("a") as file:
                print(json.dumps([key, self.known[key]]), file=file)
        return self.known[key]

    def gain(self, game: Game, index: int, move: Move) -> float | None:
        """How much better a move is than the one that was played."""
        instead = self.score(game.first(index, move), VISITS_FOR_A_LOSS)
        played = self.score(game.first(index + 1), VISITS_FOR_A_LOSS)
        return (
            None if instead is None or played is None else move.signed(instead - played)
        )


def extremes(runs: list[Run]) -> str:
    seconds = sorted(run.seconds for run in runs)
    memory = max(run.megabytes for run in runs)
    return f"Median {seconds[len(seconds) // 2]:.1f} s; at most {seconds[-1]:.1f} s and {memory:.0f} MB."


def final_scores(games: list[Game], upstar: Upstar) -> str:
    runs = [upstar.run(game) for game in games]
    scored = [
        (game, run.score())
        for game, run in zip(games, runs, strict=True)
        if run.score() is not None
    ]
    wrong = [
        f"{game.name} ({score} for {game.result})"
        for game, score in scored
        if score != game.result
    ]
    right = len(scored) - len(wrong)
    return f"Final score: {right} of {len(games)} equal the record's, {len(wrong)} wrong {wrong}. {extremes(runs)}"


def endgame_scores(games: list[Game], upstar: Upstar, katago: KataGo) -> str:
    earlier = [game.first(len(game.moves) - ENDGAME) for game in games]
    runs = [upstar.run(game) for game in earlier]
    errors = []
    for game, run in zip(earlier, runs, strict=True):
        score, opinion = run.score(), katago.score(game)
        if score is not None and opinion is not None:
            errors.append(abs(score - opinion))
    near = sum(error <= 1 for error in errors)
    return (
        f"{ENDGAME} moves before the end: a single score in {len(errors)} of {len(games)}, "
        f"{near} within a point of KataGo's, the furthest {max(errors, default=0):.1f} away. {extremes(runs)}"
    )


def reviews(games: list[Game], upstar: Upstar, katago: KataGo) -> str:
    gains = []
    for game in games:
        for loss in upstar.firm_losses(game, ENDGAME):
            index = loss["move"] - 1
            gain = (
                katago.gain(
                    game, index, Move(game.moves[index].colour, loss["best_moves"][0])
                )
                or 0
            )
            print(
                f"  {game.name}, move {index + 1}: lost {loss['lost'][0]}, by KataGo {gain:.1f}",
                flush=True,
            )
            gains.append(gain)
    return f"Firm losses: {len(gains)}, of which KataGo confirms {sum(gain >= LEAST_LOSS for gain in gains)}."


def with_blunder(game: Game, katago: KataGo) -> Game | None:
    """The game up to one of its last moves, which is replaced by a random one that loses enough."""
    rng = random.Random(game.name)
    index = len(game.moves) - rng.randint(1, ENDGAME)
    taken = {move.point for move in game.moves[: index + 1]}
    points = [f"{column}{row}" for column in COLUMNS for row in range(1, 20)]
    for point in rng.sample(
        [point for point in points if point not in taken], TRIES_FOR_A_BLUNDER
    ):
        move = Move(game.moves[index].colour, point)
        if (katago.gain(game, index, move) or 0) <= -BLUNDER:
            return game.first(index, move)
    return None


def blunders(games: list[Game], upstar: Upstar, katago: KataGo) -> str:
    planted = [spoiled for game in games if (spoiled := with_blunder(game, katago))]
    missed = [
        f"{game.name} {len(game.moves)}"
        for game in planted
        if not upstar.firm_losses(game, 1)
    ]
    return f"Planted blunders: {len(planted) - len(missed)} of {len(planted)} found. Missed: {missed}"


def main() -> None:
    with_katago: dict[str, Callable[[list[Game], Upstar, KataGo], str]] = {
        "endgame": endgame_scores,
        "review": reviews,
        "blunders": blunders,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--upstar", default="target/release/upstar")
    parser.add_argument("--katago")
    parser.add_argument("--model")
    parser.add_argument("--cache", type=Path, default=Path("target/katago.jsonl"))
    parser.add_argument("--only", choices=["final", *with_katago], action="append")
    arguments = parser.parse_args()
    games = [Game.read(file) for file in sorted(arguments.folder.glob("*.sgf"))]
    upstar = Upstar(arguments.upstar)
    parts = arguments.only or ["final", *with_katago]
    if "final" in parts:
        print(final_scores(games, upstar), flush=True)
    if arguments.katago:
        katago = KataGo(arguments.katago, arguments.model, arguments.cache)
        for name in with_katago:
            if name in parts:
                print(with_katago[name](games, upstar, katago), flush=True)


if __name__ == "__main__":
    main()
