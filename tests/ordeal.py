"""Mixed messages to the real `brain bot`, while it is killed again and again and Telegram fails at random."""

import random
import re
import subprocess
import time
from collections import Counter
from dataclasses import dataclass

from tests.bot import is_idle, until
from tests.standins.deepgram import recording

FAILURE_RATE = 0.1


@dataclass
class Result:
    lost: list
    doubled: list
    unacknowledged: int
    kills: int  # those that came while work was left


def run(home, telegram, messages, kills, seed=1):
    """`home` has a stand-in for Deepgram. Each message has a mark that must stand in the vault once."""
    chance, sent, files, struck = random.Random(seed), [], {}, 0
    home.env |= telegram.env | {"PATH": "", "BRAIN_FILING_SCHEDULE": "off", "BRAIN_DIGEST_SCHEDULE": "off"}
    telegram.failure_rate = FAILURE_RATE
    for life in range(1, kills + 2):
        while len(sent) < min(messages, messages * life // kills):
            sent.append(_send(telegram, len(sent), sent, files, chance))
        written = _size(home)
        with home.start("bot", stderr=subprocess.DEVNULL) as process:
            try:
                if life > kills:
                    until(lambda: is_idle(telegram, home), 600)
                else:
                    until(lambda written=written: _size(home) != written, pause=0.01)
                    time.sleep(chance.expovariate(1 / 0.15))
            finally:
                process.kill()
        struck += life <= kills and not is_idle(telegram, home)

    daily = "".join(file.read_text() for file in home.vault.glob("daily/*.md"))
    tasks = "\n".join(task.title for task in home.brain().tasks.list())
    found, listed = (Counter(map(int, re.findall(r"(?m)^(?!> ).*mark(\d+)x", text))) for text in (daily, tasks))
    saved = Counter(file.read_bytes() for file in home.vault.glob("attachments/*/[!.]*") if file.suffix != ".md")
    counts = {
        number: [found[number], *([saved[files[number]]] if number in files else [])] for number in range(messages)
    }
    for number in range(3, messages, 10):  # an order is kept once, and makes one task
        counts[number].append(listed[number])
    told = {*telegram.reactions, *(message.about for message in telegram.messages)}
    return Result(
        [number for number, each in counts.items() if min(each) == 0] + re.findall("unedited", daily),
        [number for number, each in counts.items() if max(each) > 1],
        sum(message["message_id"] not in told for message in sent),
        struck,
    )


def _size(home):
    return sum(file.stat().st_size for file in home.vault.glob("daily/*.md"))


def _send(telegram, number, earlier, files, chance):
    mark, kind = f"mark{number}x", number % 10
    if chance.random() < 0.1 and earlier:
        telegram.deliver(message=chance.choice(earlier))
    if kind == 0:
        return telegram.write(f"A thought, {mark}")
    if kind == 1:
        return telegram.reply(earlier[-1], f"A reply, {mark}")
    if kind == 2:
        message = telegram.write(f"A thought, unedited, {mark}")
        telegram.edit(message, text=f"A second thought, {mark}")
        return message
    if kind == 3:
        return telegram.write(f"Remind me to oil {mark} on Friday")
    if kind == 4:
        return telegram.write(mark, forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "Anna"})
    if kind == 5:
        point = {"latitude": 1.5, "longitude": 2.5}
        place = {"location": point, "venue": {"location": point, "title": mark, "address": "Mill Lane"}}
        return telegram.write(**chance.choice([place, {"contact": {"first_name": mark, "phone_number": "1"}}]))
    if kind == 6:
        files[number] = recording(f"A spoken thought, {mark}")
        return telegram.write(**{chance.choice(["voice", "video_note"]): telegram.file(files[number])})
    if kind == 7:
        files[number] = f"Document {number}".encode()
        return telegram.write(document=telegram.file(files[number], file_name="notes.txt"), caption=mark)
    files[number] = b"\xff\xd8\xff" + mark.encode()
    return telegram.write(photo=[telegram.file(files[number])], caption=mark, media_group_id=str(number // 10))
