import click

from secondbrain.frontends.cli.common import json_option, open_brain
from secondbrain.frontends.cli.output import dim, safe, show, show_json


@click.command("answer")
@click.argument("question", type=click.IntRange(1, 2**31), required=False)
@click.argument("choice", required=False)
@json_option
def command(question: int | None, choice: str | None, as_json: bool) -> None:
    """List the questions that wait for you, or answer one.

    CHOICE is yes, no, or the number of one of the question's choices: `brain answer 3 yes`.
    """
    filing = open_brain().filing
    if question is None:
        waiting = filing.questions()
        if as_json:
            return show_json({"questions": waiting})
        for each in waiting:
            show(f"{safe(f'{each.id}. {each.text}')} {dim(f'“{each.quote}”')}")
            for number, name in enumerate(each.choices, 1):
                show(safe(f"   ({number}) {name}"))
        return None if waiting else show("No questions wait for you.")
    if choice is None:
        raise click.UsageError("Say yes, no, or the number of a choice.")
    answered = filing.answer(question, choice)
    return show_json(answered) if as_json else show(safe(answered.text))
