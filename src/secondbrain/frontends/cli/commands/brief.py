import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import count, dim, safe, show, show_json, styled
from secondbrain.frontends.cli.views import show_overview, task_line


@click.command("brief")
@click.argument("name", nargs=-1)
@click.option("--limit", default=20, type=click.IntRange(1), metavar="N", help="The most mentions to show.")
@json_option
def command(name: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Show your day on one screen, or gather what you have on NAME."""
    brain = open_brain()
    if not name:
        return show_overview(brain.agenda.brief(), as_json)
    brief = brain.garden.brief(" ".join(name), limit)
    if as_json:
        return show_json(brief)
    card = brief.card
    show(f"{styled(brief.name, bold=True)}  {styled(card.path, 'cyan') if card else dim('(no note of its own)')}")
    if card:
        facts = " · ".join(f"{key}: {value}" for key, value in card.properties.items())
        for text in filter(None, (card.description, facts)):
            show(f"  {safe(text)}")
        for line in card.lines:
            show(f"  {safe(line.text)}  {dim(f'{line.path}:{line.line}')}")
    mentions = [
        f"{styled(one.date or 'undated   ', 'cyan')}  {safe(one.said)}  {dim(f'{one.path}:{one.line}')}"
        for one in brief.mentions
    ]
    mentions += [dim(f"and {brief.omitted:,} more; raise --limit to see them")] * bool(brief.omitted)
    connections = [
        f"{styled(one.note, 'cyan')}  {count(one.links, 'link')}  {dim(f'{one.path}:{one.line}')}"
        for one in brief.connections
    ]
    tasks = [task_line(task, brain.today()) for task in brief.tasks]
    for title, rows in (("Open tasks", tasks), ("Mentions", mentions), ("Connections", connections)):
        if rows:
            show("\n".join(["", styled(title, bold=True), *(f"  {row}" for row in rows)]))
