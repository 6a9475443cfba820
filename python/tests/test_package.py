import doctest
import inspect
import json
import re
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import nbclient
import nbformat
import pytest
import upstar
from upstar import _functions, _objects

STUB_HEAD = """\
# Written by the tests from the engine's table of functions.
from fractions import Fraction
from typing import Any

from ._names import Outcome, Player
from ._objects import Game, Position, Rules, Thermograph

"""


RULESETS = {
    entry["name"]
    for entry in upstar._engine.request("rulesets", "expression", "")["rulesets"]
    if entry["name"] != "go"  # A region may be a ko, which is no position.
}
NUMBERS = {"mean", "temperature", "left_stop", "right_stop", "richman"}
RULESET_MAKERS = {
    "subtraction",
    "all_but",
    "octal",
    "lasker_variant",
    "load",
    "partizan_subtraction",
    "partizan_octal",
}


def result_type(name, example):
    """Only a result whose type cannot depend on the arguments is given one."""
    if name.startswith("is_") or name == "wins":
        return "bool"
    if name in RULESETS:
        return "Position"
    if name in NUMBERS:
        return "int | Fraction"
    if name in RULESET_MAKERS:
        return "Rules"
    # The example shows the type only if it is one call of this function and no more.
    if not re.fullmatch(rf"{name}\((?:[^()]|\([^()]*\))*\)", example):
        return "Any"
    kind = type(upstar.evaluate(example))
    if kind is list:
        return "list[Any]"
    return kind.__name__ if kind in (upstar.Outcome, upstar.Thermograph, str) else "Any"


def stub(entry):
    name = entry["name"]
    made = getattr(upstar, name)
    if "signatures" not in entry:
        return f"{name}: {type(made).__name__}\n"
    parameters = ", ".join(
        re.sub(r"^([*\w]+)", r"\1: object", str(parameter)).replace("=", " = ")
        for parameter in inspect.signature(made).parameters.values()
    )
    example, _ = entry["example"]
    result = result_type(name, example)
    return f"def {name}({parameters}) -> {result}:\n    {entry['help']!r}\n"


def test_the_stubs_are_those_of_the_table(root, assert_current):
    names = ", ".join(repr(entry["name"]) for entry in _functions.CATALOGUE)
    assert_current(
        "python/upstar/_functions.pyi",
        STUB_HEAD
        + f"__all__ = [{names}]\n\n"
        + "".join(map(stub, _functions.CATALOGUE)),
    )


def test_every_function_is_there_with_its_help_and_its_example_holds(root):
    functions = [entry for entry in _functions.CATALOGUE if "signatures" in entry]
    assert len(functions) > 150
    for entry in functions:
        function = getattr(upstar, entry["name"])
        example, printed = entry["example"]
        assert entry["help"].split()[0] in function.__doc__
        assert function.__name__ == entry["name"]
        again = upstar.evaluate(
            re.sub(rf"\b{entry['name']}\b(?!\.rules)", "mine", example), mine=function
        )
        assert str(again) == str(upstar.evaluate(example)), example
        assert isinstance(again, list | bool | str) or str(again) == printed, example


def test_the_public_names(assert_current):
    own = sorted(set(upstar.__all__) - set(_functions.__all__))
    members = {name: getattr(upstar, name) for name in own}
    for kind in [member for member in members.values() if inspect.isclass(member)]:
        members |= {
            f"{kind.__name__}.{name}": member
            for name, member in vars(kind).items()
            if not name.startswith("_")
        }
    lines = []
    for name, member in sorted(members.items()):
        if inspect.isfunction(member):
            name += f"({', '.join(inspect.signature(member).parameters)})"
        lines.append(name + "\n")
    assert_current("python/tests/surface.txt", "".join(lines))
    assert not {"sum", "len", "hex", "pow"} & set(upstar.__all__)


def test_the_examples_in_the_help_and_the_manual(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = [doctest.testmod(module) for module in (upstar, _objects)]
    manual = (root / "docs/python.md").read_text("utf-8")
    # A closing fence would be taken for part of the expected output.
    manual = re.sub(r"^```.*$", "", manual, flags=re.M)
    names = {"__name__": "manual"}
    examples = doctest.DocTestParser().get_doctest(manual, names, "python.md", None, 0)
    results.append(doctest.DocTestRunner().run(examples))
    assert sum(result.attempted for result in results) > 20
    assert not any(result.failed for result in results)


def test_the_tour_runs(root, tmp_path):
    notebook = nbformat.read(root / "examples/tour.ipynb", 4)
    nbclient.NotebookClient(
        notebook, timeout=120, resources={"metadata": {"path": tmp_path}}
    ).execute()
    shown = {
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", {})
    }
    assert shown >= {"image/svg+xml", "text/latex", "text/html"}


def assert_works(folder, cwd):
    def run(*words):
        done = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
        return done.returncode, done.stdout

    assert run(folder / "upstar", "eval", "-domineering(2, 3)") == (0, "{1/2|-2}\n")
    assert run(folder / "upstar", "eval", "{") == (2, "")
    assert run(
        folder / "python", "-c", "import upstar; print(upstar.clobber('xxo'))"
    ) == (0, "^\n")


def test_the_wheel_works_outside_the_checkout(root, tmp_path):
    assert root / "python" not in Path(upstar.__file__).parents
    assert_works(Path(sys.executable).parent, tmp_path)


def test_the_server_starts_its_workers_from_this_package(tmp_path):
    (tmp_path / "upstar.py").write_text("raise SystemExit('this is not the package')")
    command = [Path(sys.executable).parent / "upstar", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            body = json.dumps({"command": "eval", "expression": "nim(3, 5)"}).encode()
            request = urllib.request.Request(
                url + "api", body, {"Content-Type": "application/json"}
            )
            without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with without_proxy.open(request) as response:
                assert json.loads(response.readlines()[-1])["result"] == "*6"
        finally:
            server.kill()


def test_the_memory_limit_counts_what_no_table_holds():
    texts = (
        'let t = repeat("x", 8000000), '
        "a = join(t), b = join(t), c = join(t), d = join(t) in 1"
    )
    with upstar.limits(memory="32M"), pytest.raises(upstar.MemoryLimitError):
        upstar.evaluate(texts)


@pytest.mark.long
def test_it_installs_from_git_with_nothing_else(root, tmp_path):
    venv.create(tmp_path / "fresh", with_pip=True)
    subprocess.run(
        [tmp_path / "fresh/bin/pip", "install", "--quiet", f"git+{root.as_uri()}"],
        check=True,
    )
    assert_works(tmp_path / "fresh/bin", tmp_path)
