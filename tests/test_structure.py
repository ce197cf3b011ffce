"""What the import contracts cannot say about the package as a whole."""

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
