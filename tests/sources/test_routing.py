"""Which requests a question becomes. Routing by rules contacts nothing."""

from pathlib import Path

import pytest

from secondbrain.answers.reach import Reach
from secondbrain.answers.router import Router
from secondbrain.errors import UsageError
from tests.sources.test_asking import GITHUB, GOOGLE, SLACK, ZENDESK
from tests.standins.ollama import Ollama

TOKENS = {"github_token": "a", "slack_token": "b", "zendesk_url": "acme"}


def routed(home, question, sources=(), **settings):
    router = Router(home.workspace(**TOKENS | settings), question, Reach(sources, trusted=True))
    return [str(request) for request in router.route().requests]


@pytest.mark.parametrize(
    ("question", "requests"),
    [
        (GITHUB, ["github since=2024-10-01 repo=acme/widgets"]),
        (SLACK, ["slack days=7 channel=announcements"]),
        (ZENDESK, ["zendesk days=1 recipient=help@example.com"]),
        (GOOGLE, ["google_docs id=1AbC"]),
        ("What changed on the next branch of github.com/acme/widgets?", ["github repo=acme/widgets branch=next"]),
        ("Summarize commits 1a2b3c4, 5d6e7f8 in acme/widgets", ["github repo=acme/widgets sha=1a2b3c4,5d6e7f8"]),
        ("List the open issues in acme/widgets", ["github repo=acme/widgets kind=issues state=open"]),
        ("Summarize https://github.com/acme/widgets/pull/7", ["github repo=acme/widgets kind=pulls number=7"]),
        ("What's in the latest release of acme/widgets?", ["github repo=acme/widgets kind=releases most=1"]),
        ("Summarize my pull requests", ["github kind=pulls author=me"]),
        ("Search Slack for outage", ["slack keywords=outage"]),
        ("Summarize the git history of the last 2 weeks", ["git days=14"]),
        ("Summarize https://example.com/a?b=1.", ["web url='https://example.com/a?b=1'"]),
        (
            'Summarize 12 hours of Zendesk tickets, including private notes, excluding organization "Initech"',
            ["zendesk hours=12 exclude_organizations=Initech private_notes=True"],
        ),
        (
            "Summarize 3 days of #general in Slack and 2 weeks of commits in the GitHub repo acme/widgets",
            ["github days=14 repo=acme/widgets", "slack days=3 channel=general"],
        ),
        (
            "Summarize the commits in acme/widgets as a Slack message in 2000 words. Do not mention Zendesk tickets.",
            ["github repo=acme/widgets"],
        ),
    ],
)
def test_rules(home, question, requests):
    assert routed(home, question) == requests


@pytest.mark.parametrize(
    "question",
    [
        "What did I write about GitHub?",
        "Why did we move from Slack to Teams?",
        "What are my notes on the #announcements channel in Slack?",
        "Who sent me https://example.com/a?",
        "When is the Zendesk renewal?",
        "What is tagged #reading?",
        "Summarize Projects/Launch.md",
        "How much slack is in the budget?",
    ],
)
def test_a_question_that_only_speaks_of_a_service_is_for_the_notes(home, question):
    assert routed(home, question) == []


def cases():
    lines = Path(__file__).with_name("requests.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" => ") for line in lines]


def test_every_argument_can_be_said_in_plain_words(home):
    home.write("business/crm/acme.md", "A client.")
    assert [[question, " | ".join(routed(home, question)) or "notes"] for question, _ in cases()] == cases()


def test_a_slash_or_a_tag_means_no_service_that_is_not_set_up(home):
    for question in ("What changed in acme/widgets?", "What did Ann say in #general?", "List the support tickets"):
        assert routed(home, question) and not routed(home, question, **dict.fromkeys(TOKENS, ""))


def test_a_chosen_source_bypasses_routing(home):
    assert routed(home, SLACK, ["github acme/widgets kind=pulls"]) == ["github days=7 repo=acme/widgets kind=pulls"]
    assert routed(home, SLACK, ["vault"]) == []
    assert routed(home, "Summarize 1AbC in 10ish lines", ["GoogleDocs"]) == ["google_docs id=1AbC"]
    home.env["SB_TOOLS_FORCE"] = "SlackChannel"
    assert routed(home, "What is new in #general, and on github.com/acme/widgets?") == ["slack channel=general"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("jira", "There is no source 'jira'. There are: vault, file"),
        ("slack room=a", "slack has no argument 'room'"),
        ("slack", "name a channel"),
        ("slack a days=many", "days"),
        ("slack 'a", "quotes closed"),
        ("", "Cannot read the source"),
        ("google_docs", "google_docs needs id"),
    ],
)
def test_a_wrong_source_says_what_is_right(home, source, message):
    with pytest.raises(UsageError, match=message):
        routed(home, "Summarize", [source])


def choice(source, **values):
    return {"requests": [{"source": source, "arguments": [{"name": k, "value": v} for k, v in values.items()]}]}


def test_a_model_chooses_where_rules_cannot_and_only_from_the_question(home):
    question = "Anything from acme's widgets project on GitHub lately?"
    with Ollama(choice("github", owner="acme", repo="widgets", branch="secrets")).serving(home) as model:
        route = Router(home.workspace(**TOKENS), question, Reach()).route()
        assert routed(home, SLACK) and len(model.prompts) == 1
    assert "format" in model.requests[0].json
    assert [str(request) for request in route.requests] == ["github repo=widgets owner=acme"]
    assert route.notices == ["Left out branch='secrets', which ollama:tiny proposed but the question lacks."]


def test_what_the_notes_do_not_answer_may_go_where_a_model_guesses(live):
    live.slack.post("The outage ended at noon.", live.ago(hours=1))
    live.home.write("Rent.md", "The rent is 900 euros.\n")
    replies = (choice("slack", keywords="outage"), "The outage ended at noon.", "The rent is 900 euros.")
    with Ollama(*replies).serving(live.home) as model:
        answer = live.ask("When did the outage end?")
        assert "slack.com" in answer.sources[0].location and "so asked slack keywords=outage" in answer.notices[0]
        live.slack.requests.clear()
        assert live.ask("How much is the rent?").sources and not live.ask("What did I write about outages?").sources
    assert len(model.prompts) == 3 and live.slack.requests == []


def test_a_wrong_guess_is_a_notice(live):
    with Ollama(choice("slack", channel="outage")).serving(live.home):
        answer = live.ask("When did the outage end?")
    assert answer.sources == [] and "Slack has no channel #outage" in answer.notices[0]
