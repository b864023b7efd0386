"""The many ways of saying each thing, and the look-alikes that are only thoughts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondbrain.chat.understanding import understand
from secondbrain.understanding.pointers import Pointer, read_pointer


def table(text):
    return [tuple(part.strip() for part in line.split("=>")) for line in text.strip().split("\n")]


def summary(action):
    """`do target | text @when pN`, with `?` when the wording could be a thought."""
    text = "" if action.do in ("ask", "brainstorm", "unclear", "follow_up") else action.text.replace("\n", "/")
    parts = (action.target, text and f"| {text}", action.when and f"@{action.when}")
    parts += (action.repeat and f"*{action.repeat}",)
    return " ".join(
        filter(None, (action.do + "?" * action.tentative, *parts, action.priority and f"p{action.priority}"))
    )


ORDERS = """
Turn the second idea into a task for Monday => create_task the second idea @for Monday
can you make the 2nd one a task for monday? => create_task the 2nd one @for monday
Make a task out of idea 2, due Friday => create_task idea 2 @due Friday
Please add #2 to my to-do list for tomorrow. => create_task #2 @for tomorrow
ok, put the last one on my list => create_task the last one
Convert the first and third into tasks => create_task the first and third
save that as a high priority task => create_task that p2
Let's do the second one on Monday => create_task the second one @on Monday
remind me about that tomorrow => create_task that @tomorrow
Create a task for the second idea on Monday => create_task the second idea @on Monday
make the one about podcasts a task => create_task the one about podcasts
Сделай из второй идеи задачу на понедельник => create_task второй идеи @на понедельник
Преврати вторую идею в задачу на понедельник => create_task вторую идею @на понедельник
Вторую идею в задачи на завтра => create_task Вторую идею @на завтра
Сделай вторую задачей => create_task вторую
Добавь, пожалуйста, третий пункт в список дел => create_task третий пункт
Remind me to call Ann and Bob on Friday at 3 => create_task | call Ann and Bob @on Friday at 3
remind me tomorrow at 9am to water the plants => create_task | water the plants @tomorrow at 9am
Add a task for Monday: renew the passport => create_task | renew the passport @for Monday
new task: buy something important => create_task | buy something important
Add an urgent task to fix the boiler => create_task | fix the boiler p1
Remind me to rent a car for a week => create_task | rent a car for a week
Remind me to phone the gym and cancel it => create_task | phone the gym and cancel it
add buy milk to my tasks => create_task | buy milk
Напомни мне завтра позвонить маме => create_task | позвонить маме @завтра
Создай задачу купить билеты до пятницы => create_task | купить билеты @до пятницы
Actually make it high priority and add a subtask for the slides => change_task it p2; add_subtask | the slides
Remind me to pay rent, and make it urgent => create_task | pay rent; change_task it p1
Make it urgent. Add a subtask: slides => change_task it p1; add_subtask | slides
set the priority to high => change_task p2
Give it top priority => change_task it p1
bump the priority => change_task p2
it's not urgent => change_task? p4
high priority please => change_task? p2
mark the dentist task as important => change_task the dentist task p2
Move it to Tuesday and make it low priority => change_task it @to Tuesday; change_task it p4
push it back by two days => change_task it @back by two days
postpone that a week => change_task that @a week
make that Tuesday instead => change_task that @Tuesday
No, Tuesday => change_task? @Tuesday
not Monday, Tuesday => change_task? @Tuesday
move it from Monday to Friday => change_task it @to Friday
move the dentist to next Friday => change_task? the dentist @to next Friday
change the due date to March 20 => change_task @March 20
remove the due date => change_task @none
rename it to Record a pilot => change_task it | Record a pilot
Сделай её с высоким приоритетом и добавь подзадачу: слайды => change_task её p2; add_subtask | слайды
Поставь высокий приоритет => change_task p2
Сделай её срочной => change_task её p1
Повысь приоритет => change_task p2
Перенеси на вторник => change_task @на вторник
Отложи её на неделю => change_task её @на неделю
Нет, лучше в среду => change_task? @в среду
Переименуй в Записать пилот => change_task | Записать пилот
add subtasks: slides, budget and venue => add_subtask | slides/budget/venue
Add a subtask to the launch task: print flyers => add_subtask the launch task | print flyers
add a sub-task to prepare the slides => add_subtask | prepare the slides
add "book a room" as a subtask => add_subtask | book a room
break it down into steps: outline, draft => add_subtask it | outline/draft
Добавь к ней подзадачу подготовить слайды => add_subtask ней | подготовить слайды
Ещё подзадача: найти зал => add_subtask | найти зал
mark it done => complete_task it
Tick off the second one => complete_task the second one
complete the dentist task => complete_task the dentist task
done => complete_task?
I finished the report => complete_task? the report
Отметь её как выполненную => complete_task её
Закрой задачу про стоматолога => complete_task задачу про стоматолога
Готово => complete_task?
undo that => undo
Oops, undo! => undo
Could you revert the last change? => undo
never mind, undo that => undo
scratch that => undo
take that back => undo
undo run 12 => undo 12
undo that and make the third one a task => undo; create_task the third one
delete it => undo it
redo => redo
Отмени это => undo
Верни как было => undo
No, I meant the third one => choose? the third one
2 => choose? 2
Нет, третью => choose? третью
that's not a task => meant_thought
Это был вопрос => meant_question
save that as a note called Names => write_note that | Names
Write a note called Packing: socks, charger => write_note | Packing/socks, charger
Сохрани это как заметку => write_note это
note: what a day, undo that => capture | what a day, undo that
Запиши, что Анна уехала => capture | Анна уехала
The printer is broken. Make that a task for Monday. => capture | The printer is broken.; create_task that @for Monday
Remind me to call Bob. He sounded tired. => create_task | call Bob; capture | He sounded tired.
bump the dentist task, it matters more than I thought => unclear
make the report task urgent => change_task the report task p1
make them tasks => create_task them
I paid the rent, mark it done => unclear
I like the second idea, make it a task for Monday => create_task the second idea @for Monday
I like the second one. Add it to my tasks => create_task the second one
Возьми вторую идею и сделай задачу на понедельник => create_task вторую идею @на понедельник
Сделай задачу на понедельник из второй идеи => create_task второй идеи @на понедельник
Can we turn the referral idea into a task? => create_task the referral idea
Can it be Tuesday instead? => change_task? @Tuesday
Wait, make it next Wednesday instead of Monday => change_task it @next Wednesday
Tuesday works better => change_task? @Tuesday
Change Monday to Tuesday => change_task @to Tuesday
Сделай её высокоприоритетной и добавь подзадачу: зал => change_task её p2; add_subtask | зал
Remind me every day at 8 to take vitamins => create_task | take vitamins *every day at 8
Напоминай каждый понедельник поливать цветы => create_task | поливать цветы *каждый понедельник
Add tasks: buy milk, call Bob => create_task | buy milk/call Bob
That's wrong, undo it => undo
Не надо, отмени => undo
"""

QUESTIONS = """
What did I write about the marketing project last week? => ask
what did i write about marketing => ask
when is Anna's birthday => ask
Did I call the bank => ask
Remind me what we agreed with Anna => ask
Summarise my notes on pricing => ask
Is the report done? => ask
Should it be urgent? => ask
Что я писал о маркетинговом проекте на прошлой неделе => ask
Сколько стоит аренда => ask
Напомни, когда встреча с Анной => ask
And the week before? => follow_up
what about Tom => follow_up
А вчера? => follow_up
What's due today? => list_tasks @due today
what do I have tomorrow => list_tasks @tomorrow
show my tasks => list_tasks
What's overdue? => list_tasks | overdue
Какие задачи на сегодня? => list_tasks @на сегодня
What are my goals? => list_goals
search for invoices => search | invoices
Найди заметки про счета => search | счета
open the first one => read the first one
tell me more about the second => read the second
Открой заметку Упаковка => read заметку Упаковка
Let's brainstorm names for the newsletter => brainstorm
Give me three ideas for the launch => brainstorm
What should I focus on this week? => brainstorm
Придумай названия для рассылки => brainstorm
what kind of tea does Anna like => ask
Где лежит загранпаспорт => ask
В каком году мы переехали => ask
Can we afford a car? => ask
Can we move the wedding to Friday? => ask
Покажи срочные задачи => list_tasks p1
Where did you get that? => read
What did you just do? => recap
I may start a blog, what do you think? => capture | I may start a blog, what do you think?; brainstorm
thanks! => thank
Привет => greet
help => help
I meet Anna at noon. What did we agree? => capture | I meet Anna at noon. What did we agree?; ask
"""

THOUGHTS = """
Need to send the contract on Friday
Idea: a workshop for beginners
What if we sold subscriptions?
What a day
When I get home I should water the plants
Finish the report by Friday
Make dinner tomorrow
Make it to the gym tomorrow
Move the sofa on Friday
Add milk to the shopping list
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
"""


@pytest.mark.parametrize(("message", "expected"), table(ORDERS) + table(QUESTIONS))
def test_wordings(message, expected):
    assert "; ".join(map(summary, understand(message))) == expected


@pytest.mark.parametrize("message", THOUGHTS.strip().split("\n"))
def test_look_alikes_are_kept_whole(message):
    assert [(action.do, action.text) for action in understand(message)] == [("capture", message)]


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


WORDS = sorted({word for message, _ in table(ORDERS) + table(QUESTIONS) for word in message.split()})


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), min_size=1, max_size=9).map(" ".join).filter(str.strip))
def test_every_action_quotes_the_message(message):
    actions = understand(message)
    assert actions
    for action in actions:
        assert action.quote.strip()
        assert all(word in message for word in action.quote.replace(",", " ").split())
