"""Questions. The answer is `ask`'s; what is added here is a numbered list to point at, and other people's text."""

from collections.abc import Callable
from dataclasses import replace

from secondbrain.answers import material, pipeline
from secondbrain.answers.answer import Answer, Sentence, Source
from secondbrain.answers.quoted import quoted_answer
from secondbrain.answers.quotes import quotes
from secondbrain.chat.points import Point, place, points
from secondbrain.chat.reply import numbered
from secondbrain.chat.turns import ANY_NOTE, Outcome, Scene
from secondbrain.language.lexicon import Lexicon, lowered
from secondbrain.language.words import content_stems
from secondbrain.models import ModelError, model_for
from secondbrain.sources.document import Document
from secondbrain.understanding.intents import Shown

OnLine = Callable[[str], None]

MOST_POINTS = 30
MATERIAL_SENTENCES = 3
_WORDS = Lexicon("chat")


def answer(scene: Scene, question: str, on_line: OnLine, quoted: bool = False) -> Outcome:
    workspace, say = scene.workspace, scene.say
    found = _from_materials(scene, question, on_line, quoted) if scene.materials else None
    if found and (found.sentences or scene.turn.materials) and (found.sources or found.model):
        return outcome_of(scene, question, found)
    notices = found.notices if found else []
    found = pipeline.ask(workspace, question, quoted=quoted or bool(notices), on_sentence=on_line)
    left_out = [say("left out", found.read, found.omitted)] if found.model and found.omitted else []
    found = replace(found, notices=[*notices, *found.notices, *left_out])
    is_listed = not found.model and any(len(sentence.citations) > 1 for sentence in found.sentences)
    wants_a_list = _WORDS.search("wants_a_list", lowered(question)) and not is_listed
    if not wants_a_list or not all(place(source)[0] for source in found.sources):
        return outcome_of(scene, question, found)
    # The list is the notes' own whoever wrote the answer, so that it has one order and no invention.
    quotation = quoted_answer(workspace, question) if found.model else found
    listed = points(workspace, [*quotation.sources, *found.sources] if found.model else found.sources)
    if not 1 < len(listed) <= MOST_POINTS:
        single = [point.item for point in listed if len(listed) == 1]
        return outcome_of(scene, question, found, single)
    if found.model and found.sentences:
        found = _with_points(found, listed, f"{found.answer}\n\n{say('in notes')}\n", quotation)
    else:
        found = _with_points(replace(found, sentences=[], sources=[]), listed, "", quotation)
    return outcome_of(scene, question, found, [point.item for point in listed])


def is_about_the_whole(question: str) -> bool:
    return bool(_WORDS.search("about_the_whole", lowered(question)))


def material_documents(scene: Scene) -> list[Document]:
    return [Document(each.title, each.title, each.text, source="material") for each in scene.materials]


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
    return replace(answer, answer=lead + numbered(lines), sentences=sentences, sources=sources, closest=[])


def outcome_of(scene: Scene, question: str, answer: Answer, items: list[Shown] | None = None) -> Outcome:
    items = items or [
        Shown("point", sentence.text, *place(answer.sources[sentence.citations[0] - 1]))
        for sentence in answer.sentences
        if sentence.citations
    ]
    if len(items) == 1 and not answer.model:
        subject = items[0]
    elif answer.sentences:
        subject = as_subject(question, answer.answer, answer.sources)
    else:  # it may have been a thought after all, and "keep that" will keep it
        subject = Shown("thought", scene.turn.message)
        if "?" not in scene.turn.message and not scene.turn.entry:
            answer = replace(answer, notices=[*answer.notices, scene.say("not saved")])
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
        closest=answer.closest,
    )


def as_subject(question: str, text: str, sources: list[Source]) -> Shown:
    """A reply as "save that" would keep it."""
    links = {source: place(source)[0].removesuffix(".md") for source in sources}
    notes = [f"- [{source.id}] {f'[[{path}]]' if path else source.location}" for source, path in links.items()]
    return Shown("reply", "\n".join([text, "", *notes]).strip(), id=question.rstrip("?"))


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
        shown = [*(material.Shown(document, document.text) for document in documents), *notes]
        return written_answer(workspace, model, question, shown, Options(on_sentence=on_line))
    except ModelError as error:
        return replace(_quoted_from(documents, question), notices=[scene.say("model failed", error)])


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
