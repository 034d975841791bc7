"""Data flows one way: text → pattern → engine → verdict → report."""

import ast
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "mlverify"
ORDER = "model smt automata classes verify learners formats spec report api cli".split()  # noqa: SIM905
ONLY_MODEL = {"smt", "automata", "formats", "report"}
LIBRARIES = {"z3": {"smt"}, "rich": {"report", "cli"}, "argparse": {"cli"}}


def nodes(folder):
    for path in (SOURCE / folder).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(folder):
    for node in nodes(folder):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield node.module.split(".")


def test_every_folder_has_its_place():
    assert {path.parent.name for path in SOURCE.glob("*/__init__.py")} == set(ORDER)


@pytest.mark.parametrize("folder", ORDER)
def test_import_directions(folder):
    allowed = {"model", folder} if folder in ONLY_MODEL else set(ORDER[: ORDER.index(folder) + 1])
    for package, *rest in imports(folder):
        if package == "mlverify":
            assert rest[0] in allowed if rest else folder == "cli"
        assert folder in LIBRARIES.get(package, {folder})


def test_nothing_outside_the_kernel_reads_a_table():
    tables = {"_rows", "_final", "_letters", "_column", "_columns", "_inner", "_table"}
    for path in SOURCE.rglob("*.py"):
        if path.parent.name != "kernel":
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.ImportFrom):
                    assert node.module != "mlverify.automata.kernel.table", path
                elif isinstance(node, ast.Attribute) and node.attr in tables:
                    assert getattr(node.value, "id", None) == "self", path


@pytest.mark.parametrize("folder", ORDER[:-1])
def test_only_the_command_line_prints(folder):
    assert "print" not in {node.id for node in nodes(folder) if isinstance(node, ast.Name)}
