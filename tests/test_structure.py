"""What the import contracts cannot say about the package as a whole."""

import ast
import re
from collections import Counter
from pathlib import Path

import grimp
import networkx as nx

import hexjourney

PACKAGE = Path(hexjourney.__file__).parent


def test_no_module_imports_itself_by_any_way():
    """Imports inside functions and under TYPE_CHECKING count too."""
    imports = grimp.build_graph("hexjourney", cache_dir=None)
    graph = nx.DiGraph()
    for module in imports.modules:
        graph.add_edges_from((module, other) for other in imports.find_modules_directly_imported_by(module))
    assert len(graph) > 400
    assert [sorted(knot) for knot in nx.strongly_connected_components(graph) if len(knot) > 1] == []


def test_no_widget_imports_another_by_its_name_in_a_string():
    """The checks on imports cannot see one that does."""
    files = (PACKAGE / "ui").rglob("*.py")
    assert [path.name for path in files if re.search(r"import_module\(f?\"hexjourney", path.read_text("utf-8"))] == []


def test_a_class_name_is_used_once():
    sources = (path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []


COORDINATES = {"x y", "dx dy", "q r", "dq dr", "column row", "columns rows", "left top", "right bottom", "width height"}
PACKABLE = {ast.IfExp, ast.Slice, ast.BinOp, ast.AugAssign, ast.UnaryOp, ast.Call, ast.Assign}
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)


def is_boolean(node):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Name(id="bool" | "any" | "all")):
            return True
        case ast.BoolOp(values=values):
            return all(map(is_boolean, values))
    return False


def is_pair_or_swap(targets, values):
    names = [ast.unparse(target) for target in targets]
    if " ".join(names) in COORDINATES or " ".join(reversed(names)) in COORDINATES:
        return True
    return len(names) == 2 and ast.unparse(values[1]) == names[0]


def holds(node, kinds):
    return any(isinstance(inner, kinds) for inner in ast.walk(node) if inner is not node)


def is_packed(node):
    match node:
        case ast.IfExp():
            return holds(node, ast.IfExp)
        case ast.Slice():
            return holds(node, (ast.IfExp, ast.Compare))
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            return isinstance(operator, ARITHMETIC) and (is_boolean(left) or is_boolean(right))
        case ast.UnaryOp(ast.USub(), term) | ast.Call(ast.Name("sum"), [ast.GeneratorExp(term) | ast.ListComp(term)]):
            return is_boolean(term)
        case ast.Assign([ast.Tuple(targets), *_], ast.Tuple(values)):
            return not is_pair_or_swap(targets, values)
    return False


def packed_lines(source):
    return [node.lineno for node in ast.walk(ast.parse(source)) if type(node) in PACKABLE and is_packed(node)]


def test_no_line_is_packed():
    """No nested conditional, condition in a slice, arithmetic on a boolean, or one assignment of unrelated things."""
    packed = ["a if b else c if d else e", "a[: 1 if b else 2]", "1 + (a > b)", "-(a > b)", "a, b = 1, 2"]
    assert [line for line in packed if not packed_lines(line)] == []
    assert [f"{path}:{line}" for path in PACKAGE.rglob("*.py") for line in packed_lines(path.read_text("utf-8"))] == []
