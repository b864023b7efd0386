from datetime import date

import networkx as nx
import pytest

from secondbrain.errors import NotFoundError, UsageError
from secondbrain.garden.graph import Domain, Step


@pytest.fixture
def triangles(home):
    """Two triangles that one link joins, and an orphan."""
    links = {"x/a": "[[b]]", "x/b": "[[c]]", "x/c": "[[a]]\n[[d]]", "y/d": "[[e]]", "y/e": "[[f]]", "y/f": "[[d]]"}
    for name, text in {**links, "alone": "# R&D <1>"}.items():
        home.write(f"{name}.md", text)


def test_hubs_bridges_clusters_and_domains(garden, triangles):
    garden.maps(folders=["."], apply=True)  # a map links to everything, and must not count
    found = garden.overview()
    assert (found.hubs[0].path, found.hubs[0].linked_from) == ("y/d.md", 2)
    assert [bridge.path for bridge in found.bridges] == ["x/c.md", "y/d.md"]
    assert [{path[0] for path in cluster.notes} for cluster in found.clusters] == [{"x"}, {"y"}]
    assert Domain("x", 3, {"x": 3, "y": 1}) in found.domains


def test_an_empty_vault_has_an_empty_graph(garden):
    assert (garden.overview().notes, garden.export_json()["nodes"]) == (0, [])


def test_backlinks_neighbours_and_paths(garden, triangles):
    assert [(one.path, one.line) for one in garden.backlinks("d")] == [("x/c.md", 2), ("y/f.md", 1)]
    around = garden.neighbourhood("a", depth=2)
    assert {node.path: node.distance for node in around.nodes} == {"x/a.md": 0, "x/b.md": 1, "x/c.md": 1, "y/d.md": 2}
    assert garden.neighbourhood("a", depth=2, limit=1).omitted == 2
    assert garden.path("a", "d") == [Step("x/a.md", "x/c.md", "x/c.md", 1), Step("x/c.md", "y/d.md", "x/c.md", 2)]
    assert garden.path("a", "alone") is None


def test_both_exports_read_back_as_one_graph(garden, triangles):
    from_json = nx.node_link_graph(garden.export_json(), edges="edges")
    from_graphml = nx.parse_graphml(garden.export_graphml())
    assert set(from_json.edges) == set(from_graphml.edges)
    assert (len(from_json), len(from_json.edges)) == (7, 7)
    assert from_graphml.nodes["alone.md"]["title"] == "R&D <1>"


def test_a_brief_gathers_card_mentions_tasks_and_connections(home, garden):
    card = "---\ntype: crm\nstatus: active\naliases: [Riverside]\n---\nMakes paper.\n- 2026-01-05: First order\n"
    home.write("Paper Mill.md", card)
    home.write("Ada.md", "")
    home.write("2026-03-02.md", "Rain.\nWent to Riverside with [[Ada]].\n`Paper Mill`\n")
    home.write("2026-03-09.md", "[[Paper Mill|They]] sent samples.\n")
    home.write("Tasks.md", "- [ ] Pay [[Paper Mill]]\n- [ ] Buy ink\n")
    brief = garden.brief("riverside")
    assert (brief.card.properties["status"], [line.text for line in brief.card.lines]) == ("active", ["Makes paper."])
    assert [(one.date, one.path, one.line) for one in brief.mentions] == [
        (date(2026, 3, 9), "2026-03-09.md", 1),
        (date(2026, 3, 2), "2026-03-02.md", 2),
        (date(2026, 1, 5), "Paper Mill.md", 7),
    ]
    assert [(task.path, task.line) for task in brief.tasks] == [("Tasks.md", 1)]
    assert [(one.note, one.path, one.line) for one in brief.connections] == [("Ada.md", "2026-03-02.md", 2)]
    assert garden.brief("Paper Mill", limit=1).omitted == 2


def test_a_brief_needs_no_card_and_guesses_none(home, garden):
    home.write("a.md", "Lunch with Grace.\nA disgraceful meal.")
    home.write("Ada Stone.md", "---\ntype: person\n---\n")
    home.write("Ada Wells.md", "---\ntype: person\n---\n")
    assert [one.line for one in garden.brief("Grace").mentions] == [1]
    with pytest.raises(UsageError, match="could be any of these"):
        garden.brief("Ada")
    with pytest.raises(NotFoundError):
        garden.brief("Nobody")


def test_a_brief_takes_for_a_card_what_chat_does(home, garden):
    home.write("Initech Holdings.md", "---\ntype: firm\n---\n")
    home.write("People/Ada Stone.md", "Potter.\n")
    assert [garden.brief(name).card.path for name in ("Initech", "Ada")] == [
        "Initech Holdings.md",
        "People/Ada Stone.md",
    ]


def test_a_brief_tells_once_what_filing_has_copied(standard):
    brain = standard.brain()
    for text in ("New client: Globex", "We decided to offer Globex a trial, because they asked"):
        brain.inbox.add(text)
    brain.filing.process()
    brain.reports.week()
    dated = [one for one in brain.garden.brief("Globex").mentions if one.date]
    assert [one.path for one in dated] == ["business/crm/globex.md"] * 2
