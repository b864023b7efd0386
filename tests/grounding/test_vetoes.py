"""What the rules stop whatever a judge says, and what they leave to it."""

from datetime import date

import pytest

from secondbrain.grounding import Asked, Source, check

SPANISH = (
    "Marta pagó 1.200 euros por el alquiler el 3 de marzo. El fontanero no vino el martes. "
    "Encargué treinta y cinco sillas para la boda. La reunión con Carlos es a las 15:30 en Sevilla. "
    "Nunca dijo nada del contrato. El taller subió un diez por ciento."
)
GERMAN = (
    "Sabine hat am 3. März 1.200 Euro für die Miete bezahlt. Der Klempner ist am Dienstag nicht gekommen. "
    "Ich habe fünfundzwanzig Stühle für die Hochzeit bestellt. Das Treffen mit Jonas ist um 15 Uhr in Bremen. "
    "Die Wohnung hat keinen Balkon."
)
FRENCH = (
    "Claire a payé 1 200 euros pour le loyer le 1er mars. Le plombier n'est pas venu mardi. "
    "J'ai commandé quatre-vingt-dix chaises pour mon mariage. La réunion avec Julien est à 15h30 à Lyon. "
    "Paul ne travaille plus à la banque. Le gâteau est très bon."
)
FIELDS = "name: Olive Grill; takeout: true; delivery: false; wifi: null."
JSON = "{'name': 'Olive Grill', 'OutdoorSeating': False, 'takeout': True}"


def daily(*captures):
    return "\n".join(
        f"## 09:{minute}0 [text]\n{text} ^sb-4f9a1c2e7{minute}\n\n<!-- processed -->\n"
        for minute, text in enumerate(captures)
    )


PHONE = daily("Bought milk.", "Watered the beans.", "Anna's new number is 0171 555 0142", "sorry, it's 0143 at the end")
GARAGE = daily("Bought milk.", "Watered the beans.", "Rang the garage", "they want 240 for it")


def agreeing(*_):
    return 99


def absent(*_):
    return None


@pytest.mark.parametrize("judge", [None, agreeing])
@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Según tus notas, Marta pagó mil doscientos euros de alquiler el 3 de marzo.", SPANISH),
        ("El martes no vino el fontanero.", SPANISH),
        ("Encargaste 35 sillas para la boda.", SPANISH),
        ("Tienes una reunión con Carlos en Sevilla a las 15:30.", SPANISH),
        ("No dijo nada del contrato.", SPANISH),
        ("El taller ha subido un 10 %.", SPANISH),
        ("Laut deinen Notizen bezahlte Sabine am 3. März 1200 € Miete.", GERMAN),
        ("Am Dienstag kam der Klempner nicht.", GERMAN),
        ("Du hast 25 Stühle für die Hochzeit bestellt.", GERMAN),
        ("Du triffst Jonas um 15:00 in Bremen.", GERMAN),
        ("Es ist eine Wohnung ohne Balkon.", GERMAN),
        ("Selon vos notes, Claire a payé un loyer de 1200 € le 1er mars.", FRENCH),
        ("Mardi, le plombier n'est pas venu.", FRENCH),
        ("Vous avez commandé 90 chaises pour votre mariage.", FRENCH),
        ("Vous avez une réunion avec Julien à Lyon à 15:30.", FRENCH),
        ("Paul ne travaille pas à la banque.", FRENCH),
        ("Olive Grill has takeout but no delivery.", FIELDS),
        ("Olive Grill has no outdoor seating.", JSON),
        ("Bob paid the rent.", "Bob: No, I paid the rent."),
        ("Les chiens ne sont pas admis.", "piscine : true ; chiens admis : false"),
        ("According to Passage 2, the kettle boils in 3 minutes.", "The kettle boils in 3 minutes."),
        ("Step 3: Rinse the kettle.", "Then rinse the kettle."),
        ("The tram was delayed by twelve months.", "The tram was delayed by a year."),
        ("The train leaves at 9:30.", "The train leaves at 9.30am."),
        ("The inn has free Wi-Fi.", "The inn has free wifi."),
        ("Anna's new number is 0171 555 0143.", PHONE),
        ("The garage wants 240.", GARAGE),
    ],
    ids=lambda value: value[:30],
)
def test_a_close_rewording_passes(claim, source, judge):
    verdict = check(claim, [source], judge)
    assert verdict.supported, verdict.reason


@pytest.mark.parametrize("judge", [None, agreeing])
@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Marta abonó 1.300 euros por el alquiler.", SPANISH),
        ("Lucía pagó 1.200 euros por el alquiler.", SPANISH),
        ("Marta pagó el alquiler el 3 de abril.", SPANISH),
        ("Marta no pagó el alquiler.", SPANISH),
        ("El fontanero vino el martes.", SPANISH),
        ("El fontanero no vino el jueves.", SPANISH),
        ("Encargaste treinta y seis sillas.", SPANISH),
        ("Encargaste once sillas para la boda.", SPANISH),
        ("La cita con Carlos es en Madrid.", SPANISH),
        ("Sabine hat 1.300 Euro für die Miete überwiesen.", GERMAN),
        ("Am 3. März hat Petra 1.200 Euro für die Miete bezahlt.", GERMAN),
        ("Petra hat die Miete überwiesen.", GERMAN),
        ("Sabine hat am 4. März die Miete bezahlt.", GERMAN),
        ("Sabine hat die Miete nicht bezahlt.", GERMAN),
        ("Der Klempner ist am Dienstag gekommen.", GERMAN),
        ("Der Klempner kam am Dienstag vorbei.", GERMAN),
        ("Du hast sechsundzwanzig Stühle bestellt.", GERMAN),
        ("Der Termin mit Lukas findet in Bremen statt.", GERMAN),
        ("In Hamburg findet der Termin mit Jonas statt.", GERMAN),
        ("Das Treffen mit Jonas ist um 16 Uhr.", GERMAN),
        ("Die Wohnung hat einen Balkon.", GERMAN),
        ("Die Wohnung verfügt über einen Balkon.", GERMAN),
        ("Claire a versé 1 300 euros pour le loyer.", FRENCH),
        ("Sophie a payé 1 200 euros pour le loyer.", FRENCH),
        ("Claire a payé le loyer le 2 mars.", FRENCH),
        ("Claire n'a pas payé le loyer.", FRENCH),
        ("Claire n'a jamais versé le loyer.", FRENCH),
        ("Le plombier est venu mardi.", FRENCH),
        ("Vous avez commandé quatre-vingts chaises.", FRENCH),
        ("La réunion avec Julien est à 16h30.", FRENCH),
        ("Paul travaille à la banque.", FRENCH),
        ("Olive Grill offers delivery.", FIELDS),
        ("Olive Grill does not offer takeout.", FIELDS),
        ("Olive Grill has wifi.", FIELDS),
        ("Olive Grill has no wifi.", FIELDS),
        ("Olive Grill provides outdoor seating.", JSON),
        ("The tram was delayed by ten months.", "The tram was delayed by a year."),
        ("Bob transferred the rent.", "Ann paid the rent."),
        ("Whether it has wifi is unknown, and it has no takeout.", FIELDS),
        ("Three youngsters were rescued.", "Two teenage kayakers were rescued."),
        ("Ann never endorsed the lease.", "Ann signed the lease."),
        ("Anna's new number is 0171 555 0144.", PHONE),
        ("The garage wants 260.", GARAGE),
        (
            "The old boiler was replaced in the garden shed.",
            "The old boiler was replaced by Ann. We keep the ladder in the garden shed.",
        ),
        ("The workforce shrank by 25 percent.", "It laid off a fifth of its workforce."),
        ("The bakery trades in Knoxville, Ohio.", "The bakery is at Knoxville, TN."),
        ("Later the 56-year-old spoke of his 11-year-old son.", "Later Mr Rossi, 55, spoke of his 11-year-old son."),
        ("The rent is 950.", daily("The rent is 900", "sorry, the sofa was 950")),
    ],
    ids=lambda value: value[:30],
)
def test_a_changed_number_name_date_or_negation_is_stopped(claim, source, judge):
    assert not check(claim, [source], judge).supported


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The lake had no fish before the 1920s.", "Fish were absent until trout were introduced in the 1920s."),
        ("The cuff should not be placed over clothing.", "Put the cuff on bare skin."),
        ("The town lies where two rivers join.", "It is a town at the meeting of the Pike and Sable rivers."),
        ("Roughly 300 people turned up.", "297 people came."),
        ("The listing does not specify whether Olive Grill has wifi.", FIELDS),
        ("Nobody was injured.", "All got out safely."),
        ("Der Handwerker ist am Dienstag nicht erschienen.", GERMAN),
        ("The shop where the ticket was bought earns a reward.", "The shop that sold the ticket gets a bonus."),
        ("The workforce shrank by 20 percent.", "It laid off a fifth of its workforce."),
        ("Kettles cause 60 percent of the burns.", "Kettles are behind six in ten of the burns."),
        ("The bakery trades in Knoxville, Tennessee.", "The bakery is at Knoxville, TN."),
    ],
    ids=lambda value: value[:30],
)
def test_free_wording_is_left_to_the_judge(claim, source):
    assert check(claim, [source], agreeing).supported
    assert not check(claim, [source], lambda *_: -99).supported
    assert check(claim, [source], absent) == check(claim, [source])


def test_an_age_is_the_same_with_or_without_its_years():
    source = "Later Mr Rossi, 55, spoke of his 11-year-old son."
    assert check("Later the 55-year-old spoke of his 11-year-old son.", [source]).supported


def test_a_capital_on_an_opening_verb_is_no_name_to_a_judge_that_is_sure():
    claim, source = "Loosen the roots gently with your hands.", "Tease the roots apart with your fingers."
    assert check(claim, [source], agreeing).supported
    assert not check(claim, [source], lambda *_: 0).supported


def test_words_gathered_from_several_sentences_are_shown_to_the_judge():
    claim = "The van needs new tyres, and the shed is painted."
    source = "The van needs new tyres. The shed is painted."
    assert check(claim, [source], agreeing).supported
    assert not check(claim, [source], lambda *_: -99).supported


def test_the_newer_of_two_values_passes_and_cites_the_newer_note():
    old = Source("The rent for the flat in Leeds is 900 a month.", date=date(2026, 1, 5))
    new = Source("They put the rent up to 950.", date=date(2026, 3, 2))
    verdict = check("The rent for the flat in Leeds is 950 a month.", [old, new])
    assert verdict.supported, verdict.reason
    assert new.text in verdict.quotes
    other = Source("The sofa for the flat was 950.", date=date(2026, 3, 2))
    assert not check("The rent for the flat in Leeds is 950 a month.", [old, other], agreeing).supported


def test_a_number_word_counts_only_in_its_own_language():
    assert check("Ann once ran the shop.", ["Ann ran the shop."]).supported
    assert not check("Ana tiene once gatos en la casa.", ["Ana tiene 12 gatos en la casa."], agreeing).supported


@pytest.mark.parametrize(
    ("question", "reply", "source", "answers", "is_supported"),
    [
        ("My locker code?", "Your locker code is 6604.", "new locker, 6604", True, True),
        ("Сколько стоит массаж?", "Массаж стоит 1800 за сеанс.", "Дозвонилась, 1800 за сеанс.", True, True),
        ("My locker code?", "Your locker code is 6604.", "new locker, 6604", False, False),
        ("My locker code?", "Your locker code is 6640.", "new locker, 6604", True, False),
        ("What did we pay Ivo?", "We paid Ivo 300.", "We paid Lena 300.", True, False),
        ("Did Ann sign the lease?", "Ann signed the lease.", "Ann read the lease.", True, False),
        ("When did sales fall?", "Sales fell in March.", "Sales rose in March.", True, False),
        ("What did I send?", "You sent the deposit.", "Need to send the deposit.", True, False),
    ],
)
def test_a_reply_may_use_the_questions_words_where_its_source_answers(question, reply, source, answers, is_supported):
    assert not check(reply, [source]).supported
    assert check(reply, [source], asked=Asked(question, lambda _: answers)).supported == is_supported


@pytest.mark.parametrize("judge", [None, agreeing])
def test_a_pronoun_stands_only_for_someone_who_was_named_before(judge):
    source = "Spoke to Omar about the roof. He will fix the gutter before winter. Gemma rang about the choir."
    assert check("Omar will fix the gutter before winter.", [source], judge).supported
    assert not check("Gemma will fix the gutter before winter.", [source], judge).supported


def test_a_name_for_a_description_is_left_to_a_judge_that_is_sure():
    source = "A retired pilot has opened the new lock at Marlow. Edith Crane, 72, cut the ribbon."
    claim = "Edith Crane, 72, has opened the new lock at Marlow."
    assert check(claim, [source], agreeing).supported
    assert not check(claim, [source], lambda *_: 0).supported


def test_a_count_of_something_else_does_not_stand_in_an_amounts_place():
    source = "More than 70 firefighters from five departments worked for six hours to bring it under control."
    assert check("It took more than 70 firefighters six hours to control the blaze.", [source], agreeing).supported
    assert not check("It took more than 70 firefighters five hours to control the blaze.", [source], agreeing).supported
    assert check("It takes 3 days at least.", ["It takes 3 to 5 days."], agreeing).supported
