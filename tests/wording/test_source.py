"""What the source itself shows, on paths that no seeded evening takes: sound keys, and no reading of words."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import hexjourney
from hexjourney.migrations.old_sentences import SENTENCES

PACKAGE = Path(hexjourney.__file__).parent
# These read other programs' files, users' text or an old format's sentences.
READERS = ("importers", "text", "migrations")
KEY = re.compile(r"[a-z0-9_]+(\.[a-z_]+)?(:[a-z_]*)?")
# Where the key stands among each function's arguments. The role and the template follow it.
LOGGERS = {"log": 0, "tell": 1, "log_each": 1}
WORDING = {"template", "public", "what", "label", "hint", "reason", "detail", "phase", "brief"}
WORDING_GETTERS = {"wording", "explain", "currentText", "tabText", "accessibleName", "toolTip", "windowTitle"}
READING = {"startswith", "endswith", "removeprefix", "removesuffix", "partition", "rpartition", "split", "replace"}
LOOKING_UP = {"get", "index", "match", "fullmatch", "search", "sub", "findall", "findText"}


@pytest.fixture(scope="module")
def functions():
    """Each function of the package as its file and its nodes."""
    found = []
    for path in sorted(PACKAGE.rglob("*.py")):
        if path.relative_to(PACKAGE).parts[0] not in READERS:
            tree = ast.parse(path.read_text("utf-8"))
            bodies = [node.body if isinstance(node, ast.ClassDef) else [node] for node in tree.body]
            tops = (top for body in bodies for top in body if isinstance(top, ast.FunctionDef))
            found += [(path.relative_to(PACKAGE), list(ast.walk(top))) for top in tops]
    return found


def name_of(node):
    return getattr(node, "attr", None) or getattr(node, "id", "")


def written(node, nodes):
    """An argument's value if it is a literal, or a name that was last given one. Otherwise None."""
    if isinstance(node, ast.Name):
        assignments = (each for each in nodes if isinstance(each, ast.Assign) and name_of(each.targets[0]) == node.id)
        earlier = [each for each in assignments if each.lineno < node.lineno]
        node = max(earlier, key=lambda each: each.lineno).value if earlier else None
    if isinstance(node, ast.JoinedStr):
        node = node.values[0]
    return node.value if isinstance(node, ast.Constant) else None


def logged(functions):
    """The key, role and template of each line that names them where it is logged."""
    for _, nodes in functions:
        for call in nodes:
            start = LOGGERS.get(name_of(call.func)) if isinstance(call, ast.Call) else None
            if start is not None and len(call.args) >= start + 3 and (key := written(call.args[start], nodes)):
                yield key, written(call.args[start + 1], nodes), written(call.args[start + 2], nodes)


def test_a_key_stands_for_one_sentence_in_one_role(functions):
    meanings = defaultdict(set)
    for key, role, template in logged(functions):
        assert KEY.fullmatch(key), key
        meanings[key].add((role, template))
    assert len(meanings) > 200
    assert {key: found for key, found in meanings.items() if len(found) > 1} == {}


def test_old_lines_have_the_roles_that_their_keys_have_now(functions):
    old = [(key, role) for role, lines in SENTENCES.items() for key in lines]
    assert len(dict(old)) == len(old)
    now = {key.removesuffix(":"): role for key, role, _ in logged(functions)}
    assert [key for key, role in old if now.get(key, role) != role] == []


def test_a_questions_key_is_no_title_and_asks_one_kind_of_thing(functions):
    kinds = defaultdict(set)
    for path, nodes in functions:
        for call in nodes:
            asks = isinstance(call, ast.Call) and name_of(call.func) in ("roll", "choose", "number")
            if asks and name_of(getattr(call.func, "value", None)) == "roller" and name_of(call.args[0]) != "key":
                key = written(call.args[0], nodes)
                assert key and KEY.fullmatch(key), f"{path}:{call.lineno}"
                kinds[key].add(call.func.attr)
    assert len(kinds) > 30
    assert [key for key, found in kinds.items() if len(found) > 1] == []


def is_wording(node):
    if isinstance(node, ast.Call):
        if name_of(node.func) in ("lower", "casefold", "strip") and isinstance(node.func, ast.Attribute):
            return is_wording(node.func.value)
        return name_of(node.func) in WORDING_GETTERS
    return isinstance(node, ast.Attribute) and node.attr in WORDING


def reads_wording(node):
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn):
        return any(map(is_wording, [node.left, *node.comparators]))
    if isinstance(node, ast.Subscript):
        return is_wording(node.slice)
    if isinstance(node, ast.Match):
        return is_wording(node.subject)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr in READING:
            return is_wording(node.func.value)
        return node.func.attr in LOOKING_UP and any(map(is_wording, node.args))
    return False


def test_nothing_compares_parses_or_looks_up_wording(functions):
    found = [f"{path}: {ast.unparse(node)}" for path, nodes in functions for node in nodes if reads_wording(node)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "code",
    [
        "line.public.endswith(' dies.')",
        "prompt.what == 'Morale'",
        "' is lost.' in line.template",
        "'down' in option.reason.lower()",
        "re.sub('x', '', action.label)",
        "efforts[box.currentText()]",
    ],
)
def test_the_search_knows_each_way_of_reading(code):
    assert reads_wording(ast.parse(code, mode="eval").body)
