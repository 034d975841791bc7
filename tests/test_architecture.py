"""Data flows one way: text → pattern → engine → verdict → report."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "mlverify"
ORDER = "model smt automata classes verify learners tallies formats spec report api cli".split()  # noqa: SIM905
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


def module_name(path):
    return ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")


MODULES = {module_name(path): path for path in SOURCE.rglob("*.py")}


def imported(tree):
    """The full name of each module that is imported anywhere in a piece of code."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in MODULES else node.module


def parsed(module):
    return ast.parse(MODULES[module].read_text(encoding="utf-8"))


def test_there_are_no_cycles_even_among_lazy_imports():
    TopologicalSorter({module: set(imported(parsed(module))) for module in MODULES}).prepare()


def test_no_module_is_named_by_a_string():
    assert [module for module in MODULES if "importlib" in imported(parsed(module))] == []


def test_imports_stand_at_the_top():
    """Those that would slow the start are `lazy`. The program's own wait for its Ctrl-C handler."""
    for module in MODULES.keys() - {"mlverify.__main__"}:
        functions = (node for node in ast.walk(parsed(module)) if isinstance(node, ast.FunctionDef))
        assert [name for function in functions for name in imported(function)] == [], module


@pytest.mark.parametrize(
    ("call", "needless"),
    [
        ("judge('utp', 'HLH')", ["z3", "charset_normalizer", "mlverify.classes.subject"]),
        ("equiv('utp', 'bemba')", ["rich", "mlverify.classes.subject", "mlverify.report"]),
        ("learn(['HL'], 'sl')", ["z3", "numpy", "mlverify.classes.subject"]),
        ("tones(['HL'])", ["z3", "csvw", "defusedxml", "mlverify.automata", "mlverify.spec"]),
    ],
)
def test_a_command_imports_nothing_that_it_does_not_need(call, needless):
    program = f"import sys, mlverify; mlverify.{call}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=SOURCE.parent, text=True)
    assert set(needless).isdisjoint(loaded.split())


def test_no_name_in_a_package_is_also_one_of_its_modules():
    """Importing the module would replace it, and a lazy import can come at any time."""
    clashes = []
    for package in (module for module, path in MODULES.items() if path.stem == "__init__"):
        names = []
        for node in parsed(package).body:
            if isinstance(node, ast.ImportFrom) and node.module != package:
                names += [alias.asname or alias.name for alias in node.names]
            elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.append(node.name)
        clashes += [f"{package}.{name}" for name in names if f"{package}.{name}" in MODULES]
    assert clashes == []
