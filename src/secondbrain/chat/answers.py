"""Questions. The answer is `ask`'s; what is added here is a numbered list to point at, and other people's text."""

import re
from collections.abc import Callable
from dataclasses import replace

from secondbrain.answers import pipeline
from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.material import Shown
from secondbrain.answers.quoted import quoted_answer
from secondbrain.answers.quotes import quotes
from secondbrain.chat.points import Point, place, points
from secondbrain.chat.questions import is_about_the_whole
from secondbrain.chat.reply import Item
from secondbrain.chat.turns import ANY_NOTE, Outcome, Scene
from secondbrain.chat.wording import numbered, words
from secondbrain.language.lexicon import lowered
from secondbrain.language.words import content_stems
from secondbrain.models import ModelError, model_for
from secondbrain.sources.document import Document

OnLine = Callable[[str], None]

MOST_POINTS = 30
MATERIAL_SENTENCES = 3
# These ask for several things, which the next message is likely to pick from.
_WANTS_A_LIST = re.compile(
    r"\b(?:wr[io]te|written|not(?:ed?|es)|jot|say|said|capture|know|summari[sz]e|recap|tell me|show me"
    r"|list|ideas|options"
    r"|thoughts|plans|come up|(?:за)?писа\w+|записыва\w+|говори\w+|заметк\w+|иде[ий]|мысли|варианты|расскажи|покажи)\b"
)


def answer(scene: Scene, question: str, on_line: OnLine, quoted: bool = False) -> Outcome:
    workspace, russian = scene.workspace, scene.turn.russian
    found = _from_materials(scene, question, on_line, quoted) if scene.materials else None
    if found and (found.sentences or scene.turn.materials) and (found.sources or found.model):
        return _outcome(scene, question, found)
    notices = found.notices if found else []
    found = pipeline.ask(workspace, question, quoted=quoted or bool(notices), on_sentence=on_line)
    left_out = [words(russian, "left out", found.read, found.omitted)] if found.model and found.omitted else []
    found = replace(found, notices=[*notices, *found.notices, *left_out])
    if not _WANTS_A_LIST.search(lowered(question)) or not all(place(source)[0] for source in found.sources):
        return _outcome(scene, question, found)
    # The list is the notes' own whoever wrote the answer, so that it has one order and no invention.
    quotation = quoted_answer(workspace, question) if found.model else found
    listed = points(workspace, [*quotation.sources, *found.sources] if found.model else found.sources)
    if not 1 < len(listed) <= MOST_POINTS:
        single = [point.item for point in listed if len(listed) == 1]
        return _outcome(scene, question, found, single)
    if found.model and found.sentences:
        found = _with_points(found, listed, f"{found.answer}\n\n{words(russian, 'in notes')}\n", quotation)
    else:
        found = _with_points(replace(found, sentences=[], sources=[]), listed, "", quotation)
    return _outcome(scene, question, found, [point.item for point in listed])


def material_documents(scene: Scene) -> list[Document]:
    return [Document(material.title, material.title, material.text, source="material") for material in scene.materials]


def _with_points(answer: Answer, listed: list[Point], lead: str, quoted: Answer) -> Answer:
    # A quoted sentence may carry a label, such as its speaker's name.
    labelled = {
        quoted.sources[sentence.citations[0] - 1].quote: sentence.text
        for sentence in quoted.sentences
        if sentence.citations
    }
    sentences, sources, lines = list(answer.sentences), list(answer.sources), []
    for item, source in listed:
        same = (known for known in sources if (known.location, known.quote) == (source.location, source.quote))
        cited = next(same, replace(source, id=len(sources) + 1))
        sources += [] if cited in sources else [cited]
        text = labelled.get(source.quote, "")
        sentences.append(Sentence(text if text.endswith(f" {item.text}") else item.text, True, [cited.id]))
        lines.append(f"{sentences[-1].text} [{cited.id}]")
    return replace(answer, answer=lead + numbered(lines), sentences=sentences, sources=sources)


def _outcome(scene: Scene, question: str, answer: Answer, items: list[Item] | None = None) -> Outcome:
    items = items or [
        Item("point", sentence.text, *place(answer.sources[sentence.citations[0] - 1]))
        for sentence in answer.sentences
        if sentence.citations
    ]
    if len(items) == 1 and not answer.model:
        subject = items[0]
    elif answer.sentences:
        subject = as_subject(question, answer.answer, answer.sources)
    else:  # it may have been a thought after all, and "keep that" will keep it
        subject = Item("thought", scene.turn.message)
        if "?" not in scene.turn.message and not scene.turn.done:
            answer = replace(answer, notices=[*answer.notices, words(scene.turn.russian, "not saved")])
    # A local model may have read private notes, and repeated them in a sentence that cites none.
    unknown = [ANY_NOTE] if any(not sentence.supported for sentence in answer.sentences) else []
    return Outcome(
        answer.answer,
        sentences=answer.sentences,
        sources=answer.sources,
        notices=answer.notices,
        items=items,
        subjects=[subject],
        question=question,
        paths=unknown,
    )


def as_subject(question: str, text: str, sources: list[Source]) -> Item:
    """A reply as "save that" would keep it."""
    links = {source: place(source)[0].removesuffix(".md") for source in sources}
    notes = [f"- [{source.id}] {f'[[{path}]]' if path else source.location}" for source, path in links.items()]
    return Item("reply", "\n".join([text, "", *notes]).strip(), id=question.rstrip("?"))


def _from_materials(scene: Scene, question: str, on_line: OnLine, quoted: bool) -> Answer:
    from secondbrain.answers.retrieval import gather
    from secondbrain.answers.written import Options, written_answer

    workspace, documents = scene.workspace, material_documents(scene)
    model = None if quoted else model_for(workspace, "answering")
    if model is None:
        return _quoted_from(documents, question)
    try:
        try:
            notes = gather(workspace, model, question).material
        except ModelError:  # all that was found is private
            notes = []
        material = [*(Shown(document, document.text) for document in documents), *notes]
        return written_answer(workspace, model, question, material, Options(on_sentence=on_line))
    except ModelError as error:
        return replace(_quoted_from(documents, question), notices=[words(scene.turn.russian, "model failed", error)])


def _quoted_from(documents: list[Document], question: str) -> Answer:
    """The sentences that share most of the question's words, or for "what is this?" the opening ones."""
    wanted = set(content_stems(question))
    found = [(document, quote) for document in documents for quote in quotes(document.text)]
    shared = [len(wanted & set(content_stems(quote.text))) for _, quote in found]
    best = max(shared, default=0)
    if best and 3 * best >= len(wanted):
        found = [one for one, count in zip(found, shared, strict=True) if count == best]
    elif not is_about_the_whole(question):
        found = []
    sources, sentences = [], []
    for number, (document, quote) in enumerate(found[:MATERIAL_SENTENCES], 1):
        sources.append(Source(number, document.title, f"{document.location}:{quote.line}", quote.verbatim))
        sentences.append(Sentence(f"{document.title}: {quote.text}", True, [number]))
    text = "\n".join(f"{sentence.text} [{sentence.citations[0]}]" for sentence in sentences)
    return Answer(text, sentences, sources, len(documents), 0)
