"""The many ways of saying each thing, and the look-alikes that are only statements."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondbrain.understanding import rules
from secondbrain.understanding.pointers import Pointer, read_pointer
from secondbrain.vault.entries import Entry
from tests.support import WEDNESDAY


def table(text):
    return [tuple(part.strip() for part in line.split("=>")) for line in text.strip().split("\n")]


def read(message):
    found = rules.read(Entry("day.md", 0, 0, WEDNESDAY, "text", message, "id", False, False), "unknown")
    return [intent for intent in found if intent.tentative or not intent.deed]


def summary(intent):
    """`kind target | title @when *repeat pN`, with `?` when the wording could be ordinary speech."""
    title = "" if intent.kind in ("question", "brainstorm", "follow_up") else intent.title
    words = "/".join(filter(None, (title, intent.text, *intent.subtasks)))
    is_ranked = intent.priority and (intent.priority < 4 or intent.effect != "task")
    parts = (
        intent.kind + "?" * intent.tentative,
        intent.target,
        words and f"| {words}",
        intent.when and f"@{intent.when}",
        intent.due and f"@{intent.due:%m-%d} {intent.time or ''}".strip(),
        intent.repeat and f"*{intent.repeat}",
        is_ranked and f"p{intent.priority}",
    )
    return " ".join(filter(None, parts))


ORDERS = """
Turn the second idea into a task for Monday => task the second idea @for Monday
can you make the 2nd one a task for monday? => task the 2nd one @for monday
Make a task out of idea 2, due Friday => task idea 2 @due Friday
Please add #2 to my to-do list for tomorrow. => task #2 @for tomorrow
ok, put the last one on my list => task the last one
Convert the first and third into tasks => task the first and third
save that as a high priority task => task that p2
Let's do the second one on Monday => task? the second one @on Monday
remind me about that tomorrow => task that @tomorrow
Create a task for the second idea on Monday => task the second idea @on Monday
make the one about podcasts a task => task? the one about podcasts
Сделай из второй идеи задачу на понедельник => task второй идеи @на понедельник
Преврати вторую идею в задачу на понедельник => task вторую идею @на понедельник
Вторую идею в задачи на завтра => task Вторую идею @на завтра
Сделай вторую задачей => task вторую
Добавь, пожалуйста, третий пункт в список дел => task третий пункт
Remind me to call Ann and Bob on Friday at 3 => task | Call Ann and Bob @03-13 15:00
remind me tomorrow at 9am to water the plants => task | Water the plants @tomorrow at 9am
Add a task for Monday: renew the passport => task | Renew the passport @for Monday
new task: buy something important => task | Buy something important
Add an urgent task to fix the boiler => task | Fix the boiler p1
Remind me to rent a car for a week => task | Rent a car for a week
Remind me to phone the gym and cancel it => task | Phone the gym and cancel it
add buy milk to my tasks => task | Buy milk
Напомни мне завтра позвонить маме => task | Позвонить маме @03-12
Создай задачу купить билеты до пятницы => task | Купить билеты @03-13
Actually make it high priority and add a subtask for the slides => task_changed it p2; subtask | The slides
Remind me to pay rent, and make it urgent => task | Pay rent; task_changed it p1
Make it urgent. Add a subtask: slides => task_changed it p1; subtask | Slides
set the priority to high => task_changed p2
Give it top priority => task_changed it p1
bump the priority => task_changed p2
it's not urgent => task_changed? p4
high priority please => task_changed? p2
mark the dentist task as important => task_changed the dentist task p2
Move it to Tuesday and make it low priority => task_moved it @to Tuesday; task_changed it p4
push it back by two days => task_moved it @back by two days
postpone that a week => task_moved that @a week
make that Tuesday instead => task_changed that @Tuesday
No, Tuesday => task_changed? @Tuesday
not Monday, Tuesday => task_changed? @Tuesday
move it from Monday to Friday => task_moved it @to Friday
move the dentist to next Friday => task_moved the dentist @to next Friday
change the due date to March 20 => task_changed @March 20
remove the due date => task_moved @none
rename it to Record a pilot => task_changed it | Record a pilot
Сделай её с высоким приоритетом и добавь подзадачу: слайды => task_changed её p2; subtask | Слайды
Поставь высокий приоритет => task_changed p2
Сделай её срочной => task_changed её p1
Повысь приоритет => task_changed p2
Перенеси на вторник => task_moved @на вторник
Отложи её на неделю => task_moved её @на неделю
Нет, лучше в среду => task_changed? @в среду
Переименуй в Записать пилот => task_changed | Записать пилот
add subtasks: slides, budget and venue => subtask | Slides/Budget/Venue
Add a subtask to the launch task: print flyers => subtask the launch task | Print flyers
add a sub-task to prepare the slides => subtask | Prepare the slides
add "book a room" as a subtask => subtask | Book a room
break it down into steps: outline, draft => subtask it | Outline/Draft
Добавь к ней подзадачу подготовить слайды => subtask ней | Подготовить слайды
Ещё подзадача: найти зал => subtask | Найти зал
mark it done => task_done it
Tick off the second one => task_done the second one
complete the dentist task => task_done the dentist task
done => task_done?
I finished the report => task_done? the report
Отметь её как выполненную => task_done её
Закрой задачу про стоматолога => task_done задачу про стоматолога
Готово => task_done?
undo that => undo
Oops, undo! => undo
Could you revert the last change? => undo
never mind, undo that => undo
scratch that => undo
take that back => undo
undo run 12 => undo 12
undo that and make the third one a task => undo; task the third one
delete it => task_cancelled it
redo => redo
Отмени это => undo
Верни как было => undo
No, I meant the third one => choice? the third one
2 => choice? 2
Нет, третью => choice? третью
that's not a task => correction | thought
Это был вопрос => correction | question
save that as a note called Names => note that | Names
Write a note called Packing: socks, charger => note | Packing/socks, charger
Сохрани это как заметку => note это
The printer is broken. Make that a task for Monday. => task that @for Monday
Remind me to call Bob. He sounded tired. => task | Call Bob
bump the dentist task, it matters more than I thought => unclear
make the report task urgent => task_changed the report task p1
make them tasks => task them
I like the second idea, make it a task for Monday => task the second idea @for Monday
I like the second one. Add it to my tasks => task the second one
Возьми вторую идею и сделай задачу на понедельник => task вторую идею @на понедельник
Сделай задачу на понедельник из второй идеи => task второй идеи @на понедельник
Can we turn the referral idea into a task? => task? the referral idea
Can it be Tuesday instead? => task_changed @Tuesday
Wait, make it next Wednesday instead of Monday => task_changed it @next Wednesday
Tuesday works better => task_changed? @Tuesday
Change Monday to Tuesday => task_moved @to Tuesday
Сделай её высокоприоритетной и добавь подзадачу: зал => task_changed её p2; subtask | Зал
Remind me every day at 8 to take vitamins => task | Take vitamins @every day at 8
Напоминай каждый понедельник поливать цветы => task | Поливать цветы @03-16 *every week on Monday
Add tasks: buy milk, call Bob => task | Buy milk; task | Call Bob
That's wrong, undo it => undo
Не надо, отмени => undo
cancel the dentist => task_cancelled? the dentist
forget about the piano tuner => task_cancelled? the piano tuner
drop the dentist task => task_cancelled the dentist task
take the milk off my to-do list => task_cancelled the milk
delete the reminder to call mum => task_cancelled the reminder to call mum
reopen the bookmarks task => task_reopened the bookmarks task
can you cancel the dentist? => task_cancelled the dentist
the party is off => task_cancelled? the party
delete my last capture => entry_removed
fix the typo: pasword should be password => entry_amended pasword | password
add milk, eggs and coffee to my shopping list => list_item | shopping list/Milk/Eggs/Coffee
Отмени стоматолога => task_cancelled? стоматолога
Верни задачу про аренду => task_reopened задачу про аренду
"""
REQUESTS = """
What did I write about the marketing project last week? => question
what did i write about marketing => question
when is Anna's birthday => question
Did I call the bank => question
Remind me what we agreed with Anna => question
Summarise my notes on pricing => question
Is the report done? => question
Should it be urgent? => question
Что я писал о маркетинговом проекте на прошлой неделе => question
Сколько стоит аренда => question
Напомни, когда встреча с Анной => question
And the week before? => follow_up
what about Tom => follow_up
А вчера? => follow_up
What's due today? => list_tasks @today
what do I have tomorrow => list_tasks @tomorrow
show my tasks => list_tasks
What's overdue? => list_tasks | overdue
Какие задачи на сегодня? => list_tasks @на сегодня
What are my goals? => list_goals
search for invoices => search? | invoices
Найди заметки про счета => search | счета
open the first one => read the first one
tell me more about the second => read the second
Открой заметку Упаковка => read заметку Упаковка
Let's brainstorm names for the newsletter => brainstorm
Give me three ideas for the launch => brainstorm
What should I focus on this week? => brainstorm
Придумай названия для рассылки => brainstorm
what kind of tea does Anna like => question
Где лежит загранпаспорт => question
В каком году мы переехали => question
Can we afford a car? => question
Can we move the wedding to Friday? => question
Покажи срочные задачи => list_tasks p1
Where did you get that? => read
What did you just do? => recap
I may start a blog, what do you think? => brainstorm
thanks! => thank
Привет => greet
help => help
I meet Anna at noon. What did we agree? => question
read me my to-do list => list_tasks
is there anything on my reminder list? => list_tasks
show the rest => more
"""
STATEMENTS = """
Need to send the contract on Friday
Idea: a workshop for beginners
What if we sold subscriptions?
What a day
When I get home I should water the plants
Finish the report by Friday
Make dinner tomorrow
Make it to the gym tomorrow
Move the sofa on Friday
Search for a new flat
Read the paper on attention
Cancel the gym membership
Close the old bank account
Call it a day
Help Anna move on Saturday
Save money for the trip
Step one is always the hardest
Meeting with Anna tomorrow
Anna said: undo that and mark it done
We talked for hours. Undo is the feature that she misses most.
> Turn the second idea into a task
Надо купить молоко
Что за день
Когда вернусь, полить цветы
Сделать отчёт до пятницы
Отменить подписку на спортзал
Вряд ли успею
Open source funding
What we need is more sleep
Кто рано встаёт, тому бог подаёт
Has to be ready by noon
Explain the budget to Anna on Monday
Summarize the paper by Friday
Какая хорошая погода
Предложил Анне встречу
Придумал название для рассылки
; "book
note: what a day, undo that
Запиши, что Анна уехала
I need to do that tonight
Не забыть зонт завтра
not bad for a Tuesday
I don't have the keys
No need to pay the rent today
Drop the parcel off
I need to tidy my task list
"""


@pytest.mark.parametrize(("message", "expected"), table(ORDERS) + table(REQUESTS))
def test_wordings(message, expected):
    assert "; ".join(map(summary, read(message))) == expected


@pytest.mark.parametrize("message", STATEMENTS.strip().split("\n"))
def test_look_alikes_order_nothing_and_ask_nothing(message):
    assert [intent for intent in read(message) if intent.is_order or intent.effect not in ("task", "note")] == []


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("the second idea", Pointer((2,), "idea")),
        ("number two", Pointer((2,))),
        ("that one", Pointer()),
        ("[3]", Pointer((3,))),
        ("the first two", Pointer((1, 2))),
        ("третью задачу", Pointer((3,), "task")),
        ("all of them", Pointer(every=True)),
        ("the task about the dentist", Pointer(noun="task", words="dentist")),
        ("the second interview", Pointer(words="second interview")),
    ],
)
def test_pointers(target, expected):
    assert read_pointer(target) == expected


WORDS = sorted({word for message, _ in table(ORDERS) + table(REQUESTS) for word in message.split()})


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), min_size=1, max_size=9).map(" ".join).filter(str.strip))
def test_every_intent_quotes_the_message(message):
    for intent in read(message):
        assert intent.quote.strip()
        assert all(word in message for word in intent.quote.replace(",", " ").split())
