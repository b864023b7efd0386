"""What the tests of the conversation share."""

ENGLISH = (
    "What did I write about the marketing project last week?",
    "Turn the second idea into a task for Monday",
    "Actually make it high priority and add a subtask for the presentation",
    "undo that",
)
RUSSIAN = (
    "Что я писал о маркетинговом проекте на прошлой неделе?",
    "Сделай из второй идеи задачу на понедельник",
    "Хотя нет, поставь высокий приоритет и добавь подзадачу для презентации",
    "отмени это",
)


def marketing(home):
    for day, text in (
        (3, "Idea: start a podcast for the marketing project."),
        (4, "Marketing project idea: offer a referral discount."),
        (5, "Another idea for the marketing project: rent a stand at the spring fair."),
        (5, "Идеи для маркетингового проекта:\n- запустить подкаст\n- дать скидку за рекомендацию"),
        (6, "Bought new running shoes."),
        (10, "Idea: a billboard for the marketing project."),
    ):
        home.brain().inbox.add(text, home.now.replace(day=day))


def say(home, message, **options):
    """The reply, after checking that what was streamed adds up to it."""
    lines = []
    reply = home.brain().conversation.say(message, on_line=lines.append, **options)
    assert reply.repeated or "\n".join(lines).endswith(reply.text)
    return reply


def tasks(home):
    return [(task.title, task.due, task.priority) for task in home.brain().tasks.list()]
