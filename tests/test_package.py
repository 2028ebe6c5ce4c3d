"""The package as a whole: its public names, its layers, and its start-up."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import red7

ROOT = Path(__file__).parent.parent


def run_python(code, cwd=ROOT):
    prelude = f"import sys; sys.path.append({str(ROOT)!r})\n"
    return subprocess.run([sys.executable, "-c", prelude + code], cwd=cwd, capture_output=True, text=True)


def test_every_public_name_exists():
    assert all(callable(getattr(red7, name)) for name in red7.__all__)
    assert not hasattr(red7, "no_such_name")


@pytest.mark.parametrize("layer", ["solver", "analyses"])
def test_only_the_front_door_prints(layer):
    for path in (ROOT / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Name):
                assert node.id != "print", path


def test_a_plain_solve_loads_no_heavy_library():
    run = run_python(
        "import red7; red7.solve('R7O3G2/B4 | Y6I5V1/G5')\n"
        "print(sorted({'sympy', 'joblib', 'networkx', 'jinja2', 'rich'} & set(sys.modules)))"
    )
    assert run.stdout == "[]\n", run.stderr


@pytest.mark.parametrize("name", ["solver", "analyses"])
@pytest.mark.parametrize("form", ["{}.py", "{}/__init__.py"])
def test_a_users_own_module_of_our_name_is_named(tmp_path, name, form):
    path = tmp_path / form.format(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text("")
    assert f"{path.name} shadows the package `{name}`" in run_python("import red7", tmp_path).stderr


@pytest.mark.parametrize(
    "cause", ["sys.modules['solver._compiled'] = None", "import os; os.environ['RED7_INTERPRETED'] = '1'"]
)
def test_without_the_compiled_kernel_the_answer_is_the_same(cause):
    run = run_python(
        f"{cause}\n"
        "import red7; answer = red7.solve('R7O3G2/B4 | Y6I5V1/G5')\n"
        "red7.doomed(answer.position, quick=True)\n"
        "print(answer.compiled, answer.turns, *answer.best)"
    )
    assert run.stdout == "False 3 R7\n", run.stderr
    assert run.stderr.count("the kernel was not compiled") == 1
