"""What imports what. `lint-imports` sees the order of the packages, but no circle within one."""

import grimp
import networkx
import pytest

# Each would add a twentieth or more to a search.
SLOW_TO_IMPORT = """
    asyncio chardet cryptography dotenv filelock httpx importlib.metadata logging numpy pydantic pyromark rapidfuzz
    regex subprocess tomlkit yaml secondbrain.gate secondbrain.index.batch secondbrain.local_models secondbrain.models
    secondbrain.runs secondbrain.vault.layout secondbrain.vault.note
""".split()


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("secondbrain", exclude_type_checking_imports=True, cache_dir=None)
    imports = networkx.DiGraph({module: graph.find_modules_directly_imported_by(module) for module in graph.modules})
    assert [circle for circle in networkx.strongly_connected_components(imports) if len(circle) > 1] == []


@pytest.mark.parametrize("local_models", ["on", "off"])
def test_a_search_imports_nothing_slow_that_it_does_not_use(home, monkeypatch, local_models):
    pytest.importorskip("Stemmer")  # without it, the stemmer's version takes `importlib.metadata`
    monkeypatch.setattr("secondbrain.index.records.UNSETTLED_SECONDS", 0)
    home.write("Kite.md", "---\ntags: [toys]\n---\nThe kite needs a new spar.\n")
    home.brain().notes.index()
    home.settings().save("model", "ollama:any")
    home.env |= {"BRAIN_LOCAL_MODELS": local_models, "PYTHONPROFILEIMPORTTIME": "1"}
    done = home.run("search", "kite", "spar")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Kite.md" in done.stdout and "sqlite3" in imported
    assert imported.intersection(SLOW_TO_IMPORT) == set()
