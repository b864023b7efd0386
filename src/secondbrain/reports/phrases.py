"""The wording of reports, in English and Russian."""

from dataclasses import dataclass
from datetime import date

from secondbrain.language.words import is_russian
from secondbrain.vault.moment import MONTHS, WEEKDAYS

_MONTHS = "января февраля марта апреля мая июня июля августа сентября октября ноября декабря".split()
_WEEKDAYS = "пн вт ср чт пт сб вс".split()
_PHRASES = {
    "task": ("task", "задача"),
    "task_done": ("done", "сделано"),
    "task_moved": ("moved", "перенесено"),
    "idea": ("idea", "идея"),
    "learning": ("learning", "вывод"),
    "reflection": ("reflection", "размышление"),
    "decision": ("decision", "решение"),
    "project": ("project", "проект"),
    "crm_update": ("client", "клиент"),
    "goal_progress": ("progress", "прогресс"),
    "weekly": ("week", "неделя"),
    "monthly": ("month", "месяц"),
    "yearly": ("year", "год"),
    "noted": ("{kind} noted on {day}", "{kind}, запись от {day}"),
    "noted_goal": (", towards the goal “{goal}”", ", к цели «{goal}»"),
    "report": ("Report for {day}", "Отчёт за {day}"),
    "big_thing": ("ONE Big Thing:", "Главное на неделе:"),
    "filed": ("Filed", "Разобрано"),
    "would_file": ("Would be filed", "Будет разобрано"),
    "nothing": ("Nothing new to file.", "Новых записей нет."),
    "elsewhere": (
        "Nothing was filed here: {machine} files this vault.",
        "Здесь ничего не разобрано: это делает {machine}.",
    ),
    "dry_run": ("Dry run: nothing was written.", "Пробный запуск: ничего не записано."),
    "auto_due": ("(date chosen for you)", "(дата выбрана автоматически)"),
    "was_due": ("(was {day})", "(было: {day})"),
    "subtasks": ("subtasks: {count}", "подзадач: {count}"),
    "for_goal": ("for “{goal}”", "к цели «{goal}»"),
    "deal": ("deal: {status}", "сделка: {status}"),
    "already": ("already in", "уже есть в"),
    "kept_due": ("(there it is due {day})", "(там срок — {day})"),
    "left": ("Left in the daily note", "Осталось в дневнике"),
    "forwarded": ("(forwarded)", "(переслано)"),
    "corrected": ("(taken back)", "(отменено)"),
    "client": ("(which client? {names})", "(какой клиент? {names})"),
    "no_card": ("no card matches", "карточка не найдена"),
    "more": ("and {count} more", "и ещё {count}"),
    "overdue": ("Overdue", "Просрочено"),
    "due": ("Due today and tomorrow", "На сегодня и завтра"),
    "idle": ("Goals gone idle", "Цели без движения"),
    "idle_days": ("idle for {count} days", "без движения {count} дн."),
    "resurfaced": ("From your notes", "Из ваших заметок"),
    "notices": ("Worth knowing", "Обратите внимание"),
    "model_error": ("The rules filed in the model's place: {error}", "Вместо модели сработали правила: {error}"),
    "dropped": (
        "Proposals of the model dropped, as your entries do not bear them out: {count}.",
        "Отброшено предложений модели, которых нет в ваших записях: {count}.",
    ),
    "older": (
        "Older entries by other tools passed over: {count}. `brain process --since DAY` files them.",
        "Пропущено старых записей других программ: {count}. Их разберёт `brain process --since ДЕНЬ`.",
    ),
    "undone": (
        "Entries passed over because you undid their filing: {count}. `brain process --again` files them.",
        "Пропущено записей, разбор которых вы отменили: {count}. Их разберёт `brain process --again`.",
    ),
    "how_to_correct": (
        "Wrong? `brain correct {number} drop`, or a day, a kind such as idea, or `title WORDS`.",
        "Ошибка? `brain correct {number} убери`, либо день, тип (например, идея) или `название СЛОВА`.",
    ),
    "how_to_undo": ("`brain undo` reverses run {run}.", "`brain undo` отменит запуск {run}."),
    "week": ("Week {number}: {first} to {last}", "Неделя {number}: {first} — {last}"),
    "week_totals": (
        "Entries: {entries}. Tasks done: {done}. Carried over: {carried}. Notes: {notes}.",
        "Записей: {entries}. Задач сделано: {done}. Перенесено: {carried}. Заметок: {notes}.",
    ),
    "done": ("Done", "Сделано"),
    "carried": ("Carried over", "Перенесено"),
    "notes": ("Notes", "Заметки"),
    "themes": ("Themes", "Темы"),
    "theme": ("in {count} entries", "записей: {count}"),
    "progress": ("Progress by goal", "Движение к целям"),
    "no_progress": ("nothing this week", "на этой неделе ничего"),
    "looking_back": ("Looking back", "Итоги"),
    "questions": ("Questions for you", "Вопросы к себе"),
    "health": ("Vault health: {score} of 100.", "Здоровье хранилища: {score} из 100."),
    "no_reflection": ("The model wrote no reflection: {error}", "Модель не подвела итоги: {error}"),
}


@dataclass(frozen=True)
class Phrases:
    language: str  # en or ru

    def __call__(self, key: str, **values: object) -> str:
        return _PHRASES[key][self.language == "ru"].format(**values)

    def day(self, day: date, today: date, time: str | None = None) -> str:
        """Such as `Fri 13 Mar 15:00`, with the year if it is another."""
        if self.language == "ru":
            name = f"{_WEEKDAYS[day.weekday()]} {day.day} {_MONTHS[day.month - 1]}"
        else:
            name = f"{WEEKDAYS[day.weekday()][:3]} {day.day} {MONTHS[day.month - 1][:3]}"
        return " ".join(filter(None, (name, str(day.year) if day.year != today.year else "", time)))

    def long_day(self, day: date) -> str:
        return f"{day.day} {(_MONTHS if self.language == 'ru' else MONTHS)[day.month - 1]} {day.year}"


def phrases_for(text: str) -> Phrases:
    return Phrases("ru" if is_russian(text) else "en")
