"""The assistant's own words, as Markdown, in English and Russian."""

from dataclasses import dataclass

COMMANDS = ("/status", "/process", "/weekly", "/do", "/undo", "/timezone", "/help")
_TEXTS = {
    "/status": ("Today's entries and tasks", "Записи и задачи за сегодня"),
    "/process": ("File what waits, now", "Разобрать записи сейчас"),
    "/weekly": ("The week's digest", "Итоги недели"),
    "/do": ("Ask, or give an instruction", "Вопрос или поручение"),
    "/undo": ("Take back the last change", "Отменить последнее изменение"),
    "/timezone": ("Show or change your time zone", "Часовой пояс"),
    "/help": ("What I can do", "Что я умею"),
    "/status button": ("📊 Status", "📊 Статус"),
    "/process button": ("⚙️ Process", "⚙️ Обработать"),
    "/weekly button": ("📅 Week", "📅 Неделя"),
    "/do button": ("✨ Query", "✨ Запрос"),
    "/help button": ("❓ Help", "❓ Помощь"),
    "welcome": (
        "Hold the microphone and speak, or type. ✍ on your message means that it is in your vault."
        " In the evening I file the day's thoughts and send you a report. Ask, and I answer from your notes.",
        "Зажмите микрофон и говорите или напишите. ✍ на сообщении значит, что оно уже в хранилище."
        " Вечером я разберу записи за день и пришлю отчёт. Задайте вопрос, и я отвечу по вашим заметкам.",
    ),
    "help": (
        "Speak or type. There are no modes.\n\n"
        "- **A thought** is saved and gets ✍. So are photos, files, forwards, places and contacts.\n"
        "- **A question** is answered with sources: _What did I decide about the printer?_\n"
        "- **An instruction** is carried out: _Remind me to call Anna on Friday at 3. Make it urgent._\n\n"
        "Edit a message to change its entry. Reply to a transcript to correct it, to a file or a forward to ask"
        " about it, and to a report with `2 friday` or `2 not a task`.\n\n"
        "/status /process /weekly /undo /timezone",
        "Говорите или пишите. Режимов нет.\n\n"
        "- **Мысль** сохраняется и получает ✍. Как и фото, файлы, пересланные сообщения, места и контакты.\n"
        "- **На вопрос** я отвечаю с источниками: _Что я решил насчёт типографии?_\n"
        "- **Поручение** выполняю: _Напомни позвонить Анне в пятницу в 15:00. Сделай её срочной._\n\n"
        "Отредактируйте сообщение, чтобы изменить запись. Ответьте на расшифровку, чтобы исправить её, на файл или"
        " пересланное сообщение, чтобы спросить о нём, а на отчёт: `2 в пятницу` или `2 не задача`.\n\n"
        "/status /process /weekly /undo /timezone",
    ),
    "query": (
        "Just ask, by voice or text: _What did I write about the launch?_ or _What's due this week?_",
        "Просто спросите голосом или текстом: _Что я писал о запуске?_ или _Какие задачи на сегодня?_",
    ),
    "saved": ("Saved.", "Записано."),
    "earlier": ("The message replied to", "Сообщение, на которое дан ответ"),
    "searchable": ("🔎 {}", "🔎 {}"),
    "partly read": ("⚠ The file is saved. {}", "⚠ Файл сохранён. {}"),
    "no reader": (
        "The photo is saved, but only its caption can be searched. Install Tesseract, or set `vision_model`.",
        "Фото сохранено, но искать можно только по подписи. Установите Tesseract или задайте `vision_model`.",
    ),
    "redacted": (
        "That held what looks like a password or a key, which I have left out.",
        "В сообщении было что-то похожее на пароль или ключ. Это я не сохранил.",
    ),
    "unsupported": (
        "⚠ Not kept: I cannot save this kind of message ({}).",
        "⚠ Не сохранено: такие сообщения я не сохраняю ({}).",
    ),
    "caption only": (
        "⚠ The text is saved, but what came with it ({}) was not kept.",
        "⚠ Текст записан, но вложение ({}) не сохранено.",
    ),
    "too big": (
        "⚠ The file was not kept: Telegram lets a bot download at most 20 MB. Its name and caption are in today's"
        " note. Send a smaller one, or use `brain add --file`.",
        "⚠ Файл не сохранён: Telegram отдаёт ботам не больше 20 МБ. Имя и подпись записаны в заметку дня."
        " Пришлите файл поменьше или выполните `brain add --file`.",
    ),
    "no file": (
        "⚠ The file was not kept, only its name and caption. Please send it again. {}",
        "⚠ Файл не сохранён, записаны только имя и подпись. Пришлите его ещё раз. {}",
    ),
    "transcribe later": (
        "⚠ The recording is saved, but is not transcribed yet. I will try again. {}",
        "⚠ Запись сохранена, но пока не расшифрована. Попробую ещё раз. {}",
    ),
    "no words": ("⚠ The recording is saved, without a transcript. {}", "⚠ Запись сохранена без расшифровки. {}"),
    "cannot store": (
        "⚠ I cannot store messages just now. Telegram holds them for 24 hours, and I keep trying. {}",
        "⚠ Сейчас я не могу сохранять сообщения. Telegram хранит их 24 часа, я продолжаю попытки. {}",
    ),
    "not yet": (
        "⚠ This is not in your vault yet. I am holding it and keep trying, so there is no need to send it again. {}",
        "⚠ Этого пока нет в хранилище. Сообщение у меня, я продолжаю попытки, повторять не нужно. {}",
    ),
    "kept as it is": (
        "⚠ I could not handle that, so its words are saved as a thought. {}",
        "⚠ Обработать не удалось, поэтому текст записан как мысль. {}",
    ),
    "kept unread": ("⚠ It is saved, but I could not read it. {}", "⚠ Сохранено, но прочитать не удалось. {}"),
    "not kept": ("⚠ Not kept. {}", "⚠ Не сохранено. {}"),
    "failed": ("⚠ {}", "⚠ {}"),
    "correct": ("✏️ Correct", "✏️ Исправить"),
    "how to correct": (
        "Reply to this with the right word, with `wrong -> right`, or with `=` and the whole text.",
        "Ответьте на это сообщение верным словом, в виде `неверно -> верно` или знаком `=` и всем текстом.",
    ),
    "filed before": (
        "The entry is changed. It had been filed already, and what was made of it stays as it is.",
        "Запись изменена. Она уже была разобрана, и созданное по ней осталось как есть.",
    ),
    "no correction": (
        "Saved as a thought. To correct an item, use words such as `friday at 3`, `idea` or `not a task`.",
        "Записано как мысль. Чтобы исправить пункт, напишите `в пятницу в 15:00`, `идея` или `не задача`.",
    ),
    "keep": ("✍ Keep as a thought", "✍ Записать как мысль"),
    "how to fix": (
        "Choose, or reply with words such as `friday at 3` or `client Acme`.",
        "Выберите или ответьте словами: `в пятницу в 15:00`, `клиент Acme`.",
    ),
    "as today": ("Today", "Сегодня"),
    "as tomorrow": ("Tomorrow", "Завтра"),
    "as monday": ("Monday", "В пн"),
    "as no date": ("No date", "Без даты"),
    "as p1": ("Urgent", "Срочно"),
    "as task": ("A task", "Задача"),
    "as idea": ("An idea", "Идея"),
    "as decision": ("A decision", "Решение"),
    "as learning": ("A learning", "Вывод"),
    "as not done": ("Not done", "Не сделано"),
    "as not moved": ("Not moved", "Не перенесено"),
    "as remove": ("Remove", "Убрать"),
    "as done": ("✓ Done", "✓ Готово"),
    "as in an hour": ("In an hour", "Через час"),
    # What a task's button says to the conversation.
    "say today": ("today", "сегодня"),
    "say tomorrow": ("tomorrow", "завтра"),
    "say in an hour": ("in an hour", "через час"),
    "say p1": ("make it urgent", "сделай её срочной"),
    "say done": ("done", "готово"),
    "closed": ("“{}” is no longer open.", "Задача «{}» уже закрыта."),
    "next time": (
        "That button was for an earlier time. “{}” is next due on {}.",
        "Эта кнопка относилась к прошлому разу. Следующий срок задачи «{}»: {}.",
    ),
    "item gone": ("That item can no longer be corrected here.", "Этот пункт здесь уже не исправить."),
    "undo": ("↩ Undo", "↩ Отменить"),
    "undo filing": ("↩ Undo filing", "↩ Отменить разбор"),
    "redo": ("↪ Bring back", "↪ Вернуть"),
    "undo that": ("undo", "отмени"),
    "undone": ("Undone: {}", "Отменено: {}"),
    "redone": ("Brought back.", "Возвращено."),
    "undone before": ("That has been done already.", "Это уже сделано."),
    "not undone": ("⚠ Not undone in {}: {}.", "⚠ Не отменено в {}: {}."),
    "old button": ("That button no longer works.", "Эта кнопка больше не работает."),
    "due": ("Due today or earlier", "На сегодня и просроченные"),
    "counts": ("Entries today: {}. Waiting to be filed: {}.", "Записей сегодня: {}. Ждут разбора: {}."),
    "untranscribed": ("Recordings not transcribed yet: {}.", "Записей без расшифровки: {}."),
    "zone": ("Your time is {} ({}).", "Ваше время: {} ({})."),
    "no zone": (
        "My clock shows {}. If yours does not, send `/timezone Berlin` with your city.",
        "На моих часах {}. Если на ваших иначе, отправьте `/timezone Moscow` со своим городом.",
    ),
    "how to zone": (
        "To change it, send `/timezone Berlin`, `/timezone America/New_York` or `/timezone UTC+3`.",
        "Чтобы сменить, отправьте `/timezone Moscow`, `/timezone Asia/Almaty` или `/timezone UTC+3`.",
    ),
    "bad zone": (
        "I know no time zone “{}”. Only the main city of each zone has one named after it.",
        "Не знаю часового пояса «{}». Нужен главный город пояса, латиницей.",
    ),
    "stranger": (
        "This bot is private, so your message was not kept. Your id is `{0}`."
        " If the bot is yours, set `ALLOWED_USER_IDS={0}` and restart it.",
        "Это личный бот, сообщение не сохранено. Ваш id: `{0}`."
        " Если бот ваш, задайте `ALLOWED_USER_IDS={0}` и перезапустите его.",
    ),
    "group": (
        "⚠ What you write in a group is not kept. Send or forward it to me here.",
        "⚠ Сообщения из групп я не сохраняю. Напишите или перешлите их сюда.",
    ),
    "rival": (
        "⚠ Another program is reading this bot's messages, and what it takes does not reach this vault."
        " Stop it, or get a new token from @BotFather.",
        "⚠ Сообщения этого бота читает другая программа, и то, что она забирает, сюда не попадает."
        " Остановите её или получите новый токен у @BotFather.",
    ),
}


@dataclass(frozen=True)
class Wording:
    russian: bool

    @property
    def language(self) -> str:
        return "ru" if self.russian else "en"

    def __call__(self, key: str, *values: object) -> str:
        """`values` are Markdown too."""
        return _TEXTS[key][self.russian].format(*values)
