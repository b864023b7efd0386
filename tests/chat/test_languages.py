"""Plain orders in Spanish, German and French, with no model. Today is Wednesday 11 March 2026."""

import re
from datetime import date

import pytest

from secondbrain.language.messages import Messages
from secondbrain.language.redaction import redact
from tests.chat.scenes import say, tasks

THURSDAY, FRIDAY, MONDAY = date(2026, 3, 12), date(2026, 3, 13), date(2026, 3, 16)
LISTS = {
    "es": ("Llamar al dentista", "Pagar el alquiler"),
    "de": ("Zahnarzt anrufen", "Miete zahlen"),
    "fr": ("Appeler le dentiste", "Payer le loyer"),
}


@pytest.fixture(autouse=True)
def no_learned_reader(home):
    home.env["BRAIN_LOCAL_MODELS"] = "off"


def listed(home, language):
    home.write("Tasks.md", "".join(f"- [ ] {title}\n" for title in LISTS[language]))


def rows(table):
    return [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("message", "title", "due"),
    rows("""
    Recuérdame comprar leche | Comprar leche | None
    recuerdame que tengo que pagar la luz, por favor | Pagar la luz | None
    Recuérdame mañana que llame a Ana | Llame a Ana | 2026-03-12
    ¿Puedes recordarme llamar a Ana el viernes? | Llamar a Ana | 2026-03-13
    Nueva tarea: renovar el pasaporte | Renovar el pasaporte | None
    Crea una tarea para el viernes: renovar el pasaporte | Renovar el pasaporte | 2026-03-13
    añade regar las plantas a mi lista | Regar las plantas | None
    Erinnere mich daran, Milch zu kaufen | Milch kaufen | None
    Erinnere mich bitte am Freitag daran, Anna anzurufen | Anna anrufen | 2026-03-13
    erinner mich morgen an den Zahnarzt | Zahnarzt | 2026-03-12
    Kannst du mich morgen an die Miete erinnern? | Miete | 2026-03-12
    Neue Aufgabe: Pass verlängern | Pass verlängern | None
    Setz Blumen gießen auf meine Liste | Blumen gießen | None
    Rappelle-moi d’acheter du lait | Acheter du lait | None
    rappelle moi vendredi à 15h d'appeler Anne stp | Appeler Anne | 2026-03-13
    Tu peux me rappeler de payer le loyer demain ? | Payer le loyer | 2026-03-12
    Fais-moi penser à arroser les plantes | Arroser les plantes | None
    Nouvelle tâche : renouveler le passeport | Renouveler le passeport | None
    """),
)
def test_a_new_task(standard, message, title, due):
    say(standard, message)
    assert [(task[0], str(task[1])) for task in tasks(standard)] == [(title, due)]


@pytest.mark.parametrize(
    ("language", "message", "outcome"),
    rows("""
    es | Marca llamar al dentista como hecha | done
    es | tacha el dentista | done
    es | Cancela el dentista | cancelled
    es | borra la tarea del dentista | cancelled
    es | quita el dentista de mi lista | cancelled
    es | Mueve el dentista al viernes | moved
    es | pasa llamar al dentista para el viernes | moved
    es | marca el dentista como urgente | urgent
    es | Renombra la tarea del dentista como Ana | renamed
    de | Markiere Zahnarzt anrufen als erledigt | done
    de | Zahnarzt abhaken | done
    de | Streich den Zahnarzt | cancelled
    de | Lösche bitte die Aufgabe Zahnarzt anrufen | cancelled
    de | Verschieb den Zahnarzt auf Freitag | moved
    de | Mach die Aufgabe Zahnarzt dringend | urgent
    de | Benenne die Aufgabe Zahnarzt in Ana um | renamed
    fr | Marque appeler le dentiste comme fait | done
    fr | coche le dentiste | done
    fr | Annule le dentiste | cancelled
    fr | supprime le rappel d'appeler le dentiste | cancelled
    fr | Décale le dentiste à vendredi | moved
    fr | mets le dentiste en urgent | urgent
    fr | Renomme la tâche dentiste en Ana | renamed
    """),
)
def test_a_task_is_changed_by_its_name(standard, language, message, outcome):
    listed(standard, language)
    reply = say(standard, message)
    first, second = LISTS[language]
    left = {"moved": [(first, FRIDAY, 4)], "urgent": [(first, None, 1)], "renamed": [("Ana", None, 4)]}
    assert set(tasks(standard)) == {*left.get(outcome, []), (second, None, 4)}
    if key := {"done": "complete_task", "cancelled": "cancel_task"}.get(outcome):
        assert reply.text == Messages("chat", language)(key, first)


@pytest.mark.parametrize(
    "script",
    [
        "es|muestra mis tareas|mueve la segunda al lunes|hazla urgente|hecho|reábrela|bórrala|deshacer|rehacer",
        "de|zeig mir meine Aufgaben|verschieb die zweite auf Montag|mach das dringend|erledigt|öffne sie wieder"
        "|lösch sie|rückgängig|wiederherstellen",
        "fr|montre-moi mes tâches|déplace la deuxième à lundi|mets-la en urgent|c’est fait|rouvre-la"
        "|supprime-la|annule|rétablis",
    ],
)
def test_a_conversation_that_points_back(standard, script):
    language, show, *orders = script.split("|")
    listed(standard, language)
    first, second = LISTS[language]
    assert second in say(standard, show).text
    for order, priority in zip(orders, (4, 1, None, 1, None, 1, None), strict=True):
        say(standard, order)
        assert set(tasks(standard)) == {(first, None, 4), *([(second, MONDAY, priority)] if priority else [])}, order


@pytest.mark.parametrize(
    ("language", "message", "key"),
    rows("""
    es | ¡Hola! | greet
    es | gracias | thank
    es | ayuda | help
    es | ¿Qué tengo que hacer? | no tasks
    es | ¿Cuáles son mis objetivos? | no goals
    es | busca facturas en mis notas | no hits
    es | muestra el resto | no more
    de | Hallo | greet
    de | danke | thank
    de | Hilfe | help
    de | Was steht an? | no tasks
    de | Such in meinen Notizen nach Rechnungen | no hits
    de | zeig den Rest | no more
    fr | Bonjour ! | greet
    fr | merci | thank
    fr | aide | help
    fr | Qu’est-ce que j’ai à faire ? | no tasks
    fr | cherche factures dans mes notes | no hits
    fr | montre la suite | no more
    """),
)
def test_a_request_is_answered_in_its_language(standard, language, message, key):
    assert say(standard, message).text == Messages("chat", language)(key)


@pytest.mark.parametrize("language", LISTS)
def test_all_that_the_help_suggests_is_understood(standard, language):
    listed(standard, language)
    _, *lines, _big_thing, undo = Messages("chat", language)("help").splitlines()  # only a model reads that one
    for line in (*lines, undo):
        for example in re.split(r"(?<=[.?]) ", line.removeprefix("- ")):
            assert standard.brain().conversation.classify(example) != "thought", example


@pytest.mark.parametrize(
    ("language", "reminder", "reply"),
    rows("""
    es | Recuérdame regar el viernes | Añadí la tarea «Regar», para el viernes 13 de marzo de 2026.
    de | Erinnere mich am Freitag ans Gießen | Neue Aufgabe: „Gießen“, fällig am Fr., 13. März 2026.
    fr | Rappelle-moi d’arroser vendredi | J’ai ajouté la tâche « Arroser », pour ven. 13 mars 2026.
    """),
)
def test_the_words_of_a_task_s_buttons_work(standard, language, reminder, reply):
    assert say(standard, reminder).text == reply
    bot = Messages("bot", language)
    for key, due, priority in (
        ("say tomorrow", THURSDAY, 4),
        ("say in an hour", standard.now.date(), 4),
        ("say tomorrow", THURSDAY, 4),
        ("say today", standard.now.date(), 4),
        ("say p1", standard.now.date(), 1),
    ):
        say(standard, bot(key))
        assert [task[1:] for task in tasks(standard)] == [(due, priority)], key
    say(standard, bot("say done"))
    assert tasks(standard) == []
    say(standard, bot("undo that"))
    assert len(tasks(standard)) == 1


@pytest.mark.parametrize(
    ("language", "message"),
    rows("""
    es | no es urgente
    es | no está hecho
    es | no cancelar la tarea del dentista
    es | no borres el dentista
    de | ist nicht dringend
    de | Lösch den Zahnarzt nicht
    de | Zahnarzt nicht abhaken
    de | Markiere den Zahnarzt nicht als erledigt
    de | die Aufgabe Zahnarzt nicht löschen
    de | Verschieb den Zahnarzt nicht auf Freitag
    de | Erinnere mich nicht an die Steuer
    fr | ce n’est pas urgent
    fr | c’est pas fait
    fr | annule pas le dentiste
    fr | marque pas le dentiste comme fait
    """),
)
def test_a_denied_order_changes_nothing(standard, language, message):
    say(standard, f"Remind me to {LISTS[language][0]}")
    before = tasks(standard)
    say(standard, message)
    assert tasks(standard) == before


@pytest.mark.parametrize(
    ("reminder", "corrections"),
    [
        ("Nueva tarea: regar", ("viernes", "título Ana", "no es una tarea", "idea", "quitar")),
        ("Neue Aufgabe: gießen", ("Freitag", "Titel Ana", "keine Aufgabe", "Idee", "entfernen")),
        ("Nouvelle tâche : arroser", ("vendredi", "titre Ana", "pas une tâche", "idée", "retirer")),
    ],
)
def test_an_item_of_a_report_is_corrected(standard, reminder, corrections):
    standard.brain().inbox.add(reminder, standard.now)
    standard.brain().filing.process()
    for words in corrections[:2]:
        standard.brain().filing.correct(1, words)
    assert tasks(standard) == [("Ana", FRIDAY, 4)]
    for words, notes in zip(corrections[2:], (0, 1, 0), strict=True):
        standard.brain().filing.correct(1, words)
        assert (tasks(standard), len(list(standard.vault.glob("thoughts/ideas/*.md")))) == ([], notes)


@pytest.mark.parametrize(
    ("thought", "question"),
    [
        ("Decisión: la impresora se queda en el salón.", "¿Qué escribí sobre la impresora?"),
        ("Idee: den Drucker ins Wohnzimmer stellen.", "Was habe ich über den Drucker geschrieben"),
        ("Idée : mettre l’imprimante au salon.", "Qu’est-ce que j’ai écrit sur l’imprimante ?"),
    ],
)
def test_a_labelled_thought_is_a_note_and_answers_a_question(standard, thought, question):
    assert "write_note" in [done.action for done in say(standard, thought).done]
    assert thought.partition(":")[2].strip(" .")[1:] in say(standard, question).text


@pytest.mark.parametrize("heading", ["Tareas:", "Zu erledigen:", "À faire :"])
def test_a_list_under_its_heading(standard, heading):
    say(standard, f"{heading}\n- Ana\n- Ikea")
    assert {task[0] for task in tasks(standard)} == {"Ana", "Ikea"}


@pytest.mark.parametrize(
    ("message", "language"), [("comprar leche", "es"), ("Zahnarzt anrufen", "de"), ("acheter du pain", "fr")]
)
def test_a_message_that_shows_no_language_goes_on_in_the_last(standard, message, language):
    thanks = Messages("chat", language)("thank")
    say(standard, message)
    assert say(standard, "ok").text == thanks
    assert say(standard, "ok", conversation="another").text == thanks  # by the latest entries
    assert say(standard, "thanks").text == "OK."


@pytest.mark.parametrize("label", ["La contraseña del banco es", "Mein Passwort lautet", "Mot de passe :"])
def test_a_password_is_left_out(label):
    assert redact(f"{label} Kettle91!x").found


@pytest.mark.parametrize(
    "text",
    [
        "La contraseña del wifi es Kettle91!x",
        "WLAN-Passwort: Kettle91!x",
        "Le mot de passe du wifi est Kettle91!x",
        "La contraseña es demasiado corta",
        "Das Passwort ist abgelaufen",
        "Le mot de passe est expiré",
    ],
)
def test_a_household_code_and_talk_of_passwords_stay(text):
    assert not redact(text).found
