"""Our own words in a reply, in English and Russian."""

from datetime import date

from secondbrain.tasks.task import Task

_TEXTS = {
    "captured": ("Saved.", "Записано."),
    "not understood": (
        "I could not read that as an instruction, so I saved it as a thought. Say “help” to see what I can do.",
        "Не удалось понять это как поручение, поэтому оно записано как мысль. Скажите «помощь», чтобы узнать больше.",
    ),
    "noted": ("Wrote the note {}.", "Создана заметка {}."),
    "added": ("Added the task {}.", "Добавлена задача {}."),
    "added under": ("Added the subtask {} under “{}”.", "Добавлена подзадача {} к задаче «{}»."),
    "changed": ("Changed the task: {}.", "Задача изменена: {}."),
    "unchanged": ("It is so already: {}.", "Так уже и есть: {}."),
    "completed": ("Completed “{}”.", "Выполнена задача «{}»."),
    "undone": ("Undone: {}", "Отменено: {}"),
    "redone": ("Brought back: {}", "Возвращено: {}"),
    "kept": ("Not undone in {}: {}.", "Не отменено в {}: {}."),
    "nothing to undo": (
        "There is nothing to undo in this conversation. For another change, say “undo run” and its number.",
        "В этом разговоре нечего отменять. Для другого изменения скажите «отмени запуск» и его номер.",
    ),
    "nothing to redo": ("Nothing has been undone here.", "Здесь ничего не отменялось."),
    "cannot delete": (
        "I can take back only what I have just added. Say “mark it done”, or “undo” for the last change.",
        "Убрать можно только то, что я только что добавил. Скажите «отметь как выполненную» или «отмени».",
    ),
    "left": ("The rest of your message was not carried out.", "Остальное в сообщении не выполнено."),
    "what is it": (
        "I don't know what that refers to. Please name it.",
        "Не знаю, о чём речь. Назовите это, пожалуйста.",
    ),
    "which task": ("Which task do you mean? Please name it.", "О какой задаче речь? Назовите её, пожалуйста."),
    "which": ("Which one do you mean?", "Что именно вы имеете в виду?"),
    "too few": ("The last list has only {}.", "В последнем списке всего {}."),
    "no task": ("No open task matches “{}”.", "Нет открытой задачи по словам «{}»."),
    "no item": ("Nothing that we talked about matches “{}”.", "В разговоре не было ничего по словам «{}»."),
    "task gone": ("The task “{}” is no longer in the vault.", "Задачи «{}» больше нет."),
    "bad date": (
        "I cannot tell which day “{}” is. Try `friday` or `4 March`.",
        "Не удалось понять дату «{}». Попробуйте «в пятницу» или «4 марта».",
    ),
    "in notes": ("In your notes:", "В ваших заметках:"),
    "left out": ("Documents read: {}. Left out: {}.", "Прочитано документов: {}. Пропущено: {}."),
    "no hits": ("No note matches that.", "Ничего не найдено."),
    "no tasks": ("No open tasks.", "Открытых задач нет."),
    "none due": ("Nothing is due by {}.", "По {} включительно задач нет."),
    "none overdue": ("Nothing is overdue.", "Просроченных задач нет."),
    "none ranked": ("No open task has that priority.", "Открытых задач с таким приоритетом нет."),
    "nothing done": ("I have changed nothing in this conversation.", "В этом разговоре я ничего не менял."),
    "not saved": (
        "I took that for a question. If it was a thought, say “keep that”.",
        "Я принял это за вопрос. Если это мысль, скажите «сохрани это».",
    ),
    "no goals": ("You have not written down any goals yet.", "Цели пока не записаны."),
    "weekly": ("This week", "На неделю"),
    "monthly": ("This month", "На месяц"),
    "yearly": ("This year", "На год"),
    "more": ("… and {} more.", "… и ещё {}."),
    "cut": ("… {} more characters are in {}.", "… ещё {} символов в {}."),
    "suggestions": (
        "Suggestions from the model, not facts from your notes:",
        "Предложения модели, а не факты из заметок:",
    ),
    "no model": (
        "Brainstorming needs a model (the `model` setting), so this is from your notes alone.",
        "Для мозгового штурма нужна модель (настройка `model`), поэтому ответ только по заметкам.",
    ),
    "model failed": ("The model could not help. {}", "Модель не помогла. {}"),
    "refused": (
        "The model proposed something that your message does not ask for, so it was not done.",
        "Модель предложила то, о чём вы не просили, поэтому это не выполнено.",
    ),
    "greet": (
        "Hello. Tell me a thought, ask a question, or say “help”.",
        "Здравствуйте. Запишу мысль, отвечу на вопрос. Или скажите «помощь».",
    ),
    "thank": ("OK.", "Хорошо."),
    "help": (
        "Tell me a thought and I save it. You can also say:\n"
        "- What did I write about the launch last week?\n"
        "- Turn the second idea into a task for Monday\n"
        "- Remind me to call Anna on Friday at 3\n"
        "- Make it urgent, move it to Tuesday, add a subtask: book a room, mark it done\n"
        "- What's due today? What are my goals?\n"
        "- Search for invoices, open the first one\n"
        "- Brainstorm names for the newsletter, save that as a note\n"
        "- Undo",
        "Расскажите мысль, и я её запишу. Ещё можно сказать:\n"
        "- Что я писал о запуске на прошлой неделе?\n"
        "- Сделай из второй идеи задачу на понедельник\n"
        "- Напомни позвонить Анне в пятницу в 15:00\n"
        "- Сделай её срочной, перенеси на вторник, добавь подзадачу: найти зал, отметь как выполненную\n"
        "- Какие задачи на сегодня? Какие у меня цели?\n"
        "- Найди заметки про счета, открой первую\n"
        "- Придумай названия для рассылки, сохрани это как заметку\n"
        "- Отмени",
    ),
    "task": ("“{}”", "«{}»"),
    "due": ("due {}", "срок {}"),
    "priority 1": ("highest priority", "наивысший приоритет"),
    "priority 2": ("high priority", "высокий приоритет"),
    "priority 3": ("medium priority", "средний приоритет"),
    "weekdays": ("Mon Tue Wed Thu Fri Sat Sun", "пн вт ср чт пт сб вс"),
}


def words(russian: bool, key: str, *values: object) -> str:
    return _TEXTS[key][russian].format(*values)


def day_text(russian: bool, day: date) -> str:
    return f"{words(russian, 'weekdays').split()[day.weekday()]} {day}"


def task_text(russian: bool, task: Task, quoted: bool = True) -> str:
    parts = [words(russian, "task", task.title) if quoted else task.title]
    if task.due:
        parts.append(words(russian, "due", f"{day_text(russian, task.due)} {task.time or ''}".strip()))
    if task.repeat:
        parts.append(f"🔁 {task.repeat}")
    if task.priority < 4:
        parts.append(words(russian, f"priority {task.priority}"))
    return ", ".join(parts)


def numbered(lines: list[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
