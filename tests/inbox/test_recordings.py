import io
import wave
from datetime import timedelta

import pytest

from secondbrain.errors import ReadOnlyError, UsageError
from tests.real_whisper import encode, speak, whisper_env
from tests.standins.deepgram import KEY, recording, refusal

DAY = "daily/2026-03-11.md"


def memo(home, data, name="memo.ogg"):
    (home.folder / name).write_bytes(data)
    return home.folder / name


def test_a_recording_is_kept_with_its_words_and_filed_like_any_thought(standard, deepgram):
    sound = recording("Надо позвонить Анне в пятницу.")
    added = standard.brain().inbox.add_file(memo(standard, sound), is_audio=True)
    assert (standard.vault / "attachments/2026-03-11/memo.ogg").read_bytes() == sound
    assert standard.read(DAY) == (
        f"\n## 09:30 [voice]\n> ![[attachments/2026-03-11/memo.ogg]]\n\nНадо позвонить Анне в пятницу. ^{added.id}\n"
    )
    report = standard.brain().filing.process()
    assert [(item.kind, str(item.due)) for item in report.items] == [("task", "2026-03-13")]
    assert report.unclear == []
    assert deepgram.requests[0].query["mip_opt_out"] == "true"


def test_a_failed_transcription_is_tried_again_even_after_the_evening_and_without_the_state(standard, deepgram):
    deepgram.fault = refusal(402, "ASR_PAYMENT_REQUIRED", f"No credit for {KEY}")
    added = standard.brain().inbox.add_file(memo(standard, recording("Need to pay the rent on Friday.")), is_audio=True)
    assert added.waits and "no credit left" in added.problems[0] and KEY not in added.problems[0]
    assert "Not transcribed yet." in standard.read(DAY)
    standard.brain().filing.process()
    assert "still wait" in standard.brain().schedule.run("recordings").jobs[0].error

    standard.workspace().state.path.unlink()
    deepgram.fault = None
    standard.now += timedelta(days=40)
    assert standard.brain().schedule.run("recordings").jobs[0].summary == "Recordings transcribed: 1"
    assert [task.title for task in standard.brain().tasks.list()] == ["Pay the rent"]
    assert standard.brain().schedule.run("recordings").jobs[0].summary == ""


@pytest.mark.parametrize(("data", "said"), [(b"plain text", "not a recording"), (recording(""), "No speech")])
def test_what_can_never_be_transcribed_says_so_and_is_not_tried_again(standard, deepgram, data, said):
    result = standard.run("add", "--audio", memo(standard, data), "--at", "2026-03-11T09:30", code=1)
    assert said in result.stderr and said in standard.read(DAY)
    standard.brain().schedule.run("recordings")
    assert len(deepgram.requests) == 1


def test_names_are_hints_but_private_ones_stay_here(standard, deepgram):
    standard.write("business/crm/acme-press.md", "---\naliases: [Акме]\n---\n")
    standard.write("business/crm/_index.md", "# Clients\n")
    standard.write("private/people/Secret Friend.md", "")
    standard.write("Siobhán O'Neill.md", "---\ntype: person\n---\n")
    standard.write("Ivo Brandt.md", '---\ncategories: ["[[People]]"]\n---\n')
    standard.write("Gardening.md", "")
    standard.brain().inbox.add_file(memo(standard, recording("Hello.")), is_audio=True)
    assert sorted(deepgram.hints) == ["Acme Press", "Ivo Brandt", "Siobhán O'Neill", "Акме"]

    for number in range(100):
        standard.write(f"people/Мария Иванова {number}.md", "")
    assert standard.brain().inbox.add_file(memo(standard, recording("Again.")), is_audio=True).transcript == "Again."


def test_a_recording_in_a_private_folder_is_not_sent_away(standard, deepgram):
    brain = standard.brain(private_folders="attachments")
    assert "not a recording" in brain.inbox.add_file(memo(standard, recording("Hello.")), is_audio=True).problems[0]
    assert deepgram.requests == []


def test_a_spoken_credential_is_redacted(standard, deepgram):
    added = standard.brain().inbox.add_file(
        memo(standard, recording("The bank password is hunter2024x")), is_audio=True
    )
    assert "hunter2024x" not in added.transcript + standard.read(DAY)


def test_a_refused_file_leaves_nothing_behind(standard):
    before = standard.snapshot()
    for file in (standard.folder / "missing.ogg", standard.folder, memo(standard, b"")):
        with pytest.raises(UsageError):
            standard.brain().inbox.add_file(file, is_audio=True)
    with pytest.raises(ReadOnlyError):
        standard.brain(read_only=True).inbox.add_file(memo(standard, b"x"), is_audio=True)
    assert standard.snapshot() == before


def silence(seconds):
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 2, 16_000, 0, "NONE", ""))
        sound.writeframes(bytes(32_000 * seconds))
    return data.getvalue()


def test_a_model_that_cannot_be_loaded_names_the_setting_and_the_recording_waits(standard):
    brain = standard.brain(whisper_model=str(standard.vault))
    added = brain.inbox.add_file(memo(standard, silence(1), "a.wav"), is_audio=True)
    assert added.waits and "Check whisper_model" in added.problems[0]


@pytest.mark.models
@pytest.mark.parametrize(("name", "codec"), [("a.ogg", "libopus"), ("a.mp4", "aac"), ("a.mp3", "mp3")])
def test_whisper_hears_what_phones_record(standard, name, codec):
    standard.env |= whisper_env()
    sound = encode(speak("I need to water the garden tomorrow."), name[2:], codec)
    assert "water the garden tomorrow" in standard.json("add", "--audio", memo(standard, sound, name))["transcript"]


@pytest.mark.models
def test_whisper_spells_a_name_as_the_vault_does(standard):
    standard.env |= whisper_env()
    file = memo(standard, speak("I need to send the drawings to Kathryn on Friday."))
    assert "Kathryn" not in standard.brain().inbox.add_file(file, is_audio=True).transcript
    standard.write("people/Kathryn.md", "")
    assert "Kathryn" in standard.brain().inbox.add_file(file, is_audio=True).transcript


@pytest.mark.models
def test_whisper_invents_nothing_for_silence_and_hears_past_the_first_part(standard):
    standard.env |= whisper_env()
    standard.write("people/Kathryn.md", "")
    assert standard.brain().inbox.add_file(memo(standard, silence(3), "a.wav"), is_audio=True).transcript == ""
    with wave.open(io.BytesIO(encode(speak("The meeting is over now."), "wav", "pcm_s16le"))) as spoken:
        shape, words = spoken.getparams(), spoken.readframes(spoken.getnframes())
    with wave.open(str(standard.folder / "long.wav"), "wb") as sound:
        sound.setparams(shape)
        sound.writeframes(words + bytes(2 * shape.framerate * 250) + words)
    heard = standard.brain().inbox.add_file(standard.folder / "long.wav", is_audio=True).transcript
    assert heard.lower().count("meeting is over") == 2
