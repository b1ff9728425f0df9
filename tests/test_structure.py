"""What import-linter cannot say about the source."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter

import grimp
from conftest import REPOSITORY

SOURCE = REPOSITORY / "src/forklore"


def test_no_module_imports_itself_by_any_way_not_even_through_its_package():
    graph = grimp.build_graph("forklore", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "forklore.pipeline" in imports["forklore"]  # so deferred imports are seen
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_a_class_name_has_one_meaning():
    homes = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(path.relative_to(SOURCE).as_posix())
    assert homes["Entry"] == ["model.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
