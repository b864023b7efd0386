"""What imports what. `lint-imports` sees the order of the packages, but no circle within one."""

import grimp
import networkx


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("secondbrain", exclude_type_checking_imports=True, cache_dir=None)
    imports = networkx.DiGraph({module: graph.find_modules_directly_imported_by(module) for module in graph.modules})
    assert [circle for circle in networkx.strongly_connected_components(imports) if len(circle) > 1] == []
