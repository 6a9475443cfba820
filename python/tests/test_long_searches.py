import os
import signal
import subprocess
import sys

import pytest
import upstar

#: It takes one thread some seconds. The first player wins.
BOARD = "nogo(4, 5)"


@pytest.fixture(scope="module")
def client(two_workers):
    with two_workers() as client:
        yield client


def test_a_search_resumes_after_a_limit_and_then_knows_its_answer(tmp_path):
    file = tmp_path / "saved"
    with pytest.raises(upstar.TimeLimitError), upstar.limits(time=0.5):
        upstar.solve("domineering(9, 9)", checkpoint=file)
    size = file.stat().st_size
    assert size > 10_000
    report = upstar.solve(upstar.domineering(4, 4), checkpoint=file)
    assert str(report) == str(upstar.solve("domineering(4, 4)"))
    proof = upstar.prove("outcome(domineering(4, 5))", checkpoint=str(file))
    assert upstar.check(proof).startswith("outcome(")
    assert file.stat().st_size > size
    with pytest.raises(upstar.InputError, match="checkpoint of other rules"):
        upstar.solve("cram(3, 3)", checkpoint=file)


def test_what_cannot_be_saved_or_shared_is_refused(client, tmp_path):
    class TakeOne(upstar.Ruleset):
        def moves(self, position, player):
            return [position - 1] if position else []

    with pytest.raises(upstar.InputError, match="a checkpoint cannot take"):
        upstar.solve(TakeOne()(5), checkpoint=tmp_path / "saved")
    with pytest.raises(upstar.InputError, match="a cluster cannot take"):
        upstar.solve(TakeOne()(5), client=client)
    with pytest.raises(upstar.InputError, match="cannot be shared out"):
        upstar.solve("misere(domineering(8, 8))", client=client)
    with pytest.raises(upstar.InputError, match="unknown name"):
        upstar.solve("nogoo(4, 5)", client=client)
    with pytest.raises(upstar.TimeLimitError), upstar.limits(time=1):
        upstar.solve("domineering(10, 10)", client=client)


def test_an_easy_game_gets_the_usual_report(client):
    game = "domineering(3, 4) + nim(3)"
    assert str(upstar.solve(game, client=client)) == str(upstar.solve(game))


def test_workers_need_no_shared_disk(client, tmp_path, root, monkeypatch):
    # Only this process can find the file by its relative name.
    (tmp_path / "mine.rules").write_bytes((root / "rules/clobber.rules").read_bytes())
    monkeypatch.chdir(tmp_path)
    board = "xoxox|oxoxo|xoxox|oxoxo"
    seen = []
    for position in [
        f'load("mine.rules")("{board}")',
        upstar.load("mine.rules")(board),
    ]:
        report = upstar.solve(position, client=client, progress=seen.append)
        assert report["outcome"] == str(upstar.outcome(upstar.clobber(board)))
    assert seen and all(0 <= each.moves_done <= each.moves for each in seen)


def test_a_worker_is_killed_and_another_joins(client):
    victim = min(client.run(os.getpid).values())
    reports = []

    def progress(settled):
        reports.append(settled)
        if len(reports) == 4:
            os.kill(victim, signal.SIGKILL)

    report = upstar.solve(upstar.nogo(4, 5), client=client, progress=progress)
    assert report["outcome"] == "N"
    assert "This is one that wins" in str(report)
    client.wait_for_workers(2)
    assert victim not in client.run(os.getpid).values()


@pytest.mark.long
def test_a_killed_client_resumes_from_its_checkpoint(client, tmp_path):
    file = tmp_path / "saved"
    script = f"""
import os, signal, upstar, distributed
def progress(settled):
    if settled.replies_done >= 8:
        os.kill(os.getpid(), signal.SIGKILL)
client = distributed.Client({client.scheduler.address!r})
upstar.solve({BOARD!r}, client=client, checkpoint={str(file)!r}, progress=progress)
"""
    killed = subprocess.run([sys.executable, "-c", script], timeout=120)
    assert killed.returncode == -signal.SIGKILL

    # Under another spelling, the workers start with empty tables.
    seen = []
    report = upstar.solve(
        f"({BOARD})", client=client, checkpoint=file, progress=seen.append
    )
    assert report["outcome"] == "N"
    unfinished = [e for e in seen[:1] if e.first == "left" and e.moves_done < e.moves]
    assert all(each.replies_done >= 6 for each in unfinished)

    arguments = ["eval", f"outcome({BOARD})", "--checkpoint", str(file)]
    alone = subprocess.run(
        [sys.executable, "-m", "upstar", *arguments], capture_output=True
    )
    assert alone.stdout == b"N\n"
    assert alone.stderr.startswith(b"resuming with ")


def test_the_parts_of_a_certificate_survive_a_killed_worker(client, tmp_path):
    question = 'outcome(clobber("xoxox|oxoxo|xoxox|oxoxo") + *)'
    claim = upstar.check(upstar.prove(question))
    text = upstar.prove(question, client=client)
    assert "lemma 16 = left wins + *0 :\n" in text
    assert upstar.check(text) == claim

    # The second piece is the first part, so the other parts are still to come.
    from upstar import _cluster_proof

    pieces = _cluster_proof.pieces(client, question, tmp_path / "saved", None)
    start = next(pieces) + next(pieces)
    os.kill(min(client.run(os.getpid).values()), signal.SIGKILL)
    assert upstar.check(start + "".join(pieces)) == claim
    client.wait_for_workers(2)


def test_a_certificate_goes_to_a_file_or_leaves_it_alone(client, tmp_path):
    file = tmp_path / "proof"
    for where in [None, client]:
        assert (
            upstar.prove("wins(domineering(7, 7), left)", output=file, client=where)
            is None
        )
        assert upstar.check(file) == "outcome(domineering(7, 7), left) = L"
        with pytest.raises(upstar.TimeLimitError), upstar.limits(time=0.3):
            upstar.prove("outcome(domineering(10, 10))", output=file, client=where)
        assert upstar.check(file) == "outcome(domineering(7, 7), left) = L"
    assert upstar.check(upstar.prove("outcome(hex(3))", client=client)).endswith("= N")
    with pytest.raises(upstar.InputError, match="a cluster proves only"):
        upstar.prove("value(domineering(2, 2))", client=client)
    with pytest.raises(upstar.InputError, match="cannot read"):
        upstar.check(tmp_path / "missing")
