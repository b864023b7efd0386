"""Settings of speech, photos, documents and links."""

from secondbrain.config._setting import Setting

DEEPGRAM_KEY = Setting(
    "deepgram_api_key", "", "With a key, Deepgram transcribes in place of Whisper.", ("DEEPGRAM_API_KEY",), secret=True
)
DEEPGRAM_URL = Setting("deepgram_api_url", "https://api.deepgram.com", "Deepgram's address.", ("DEEPGRAM_API_URL",))
WHISPER_MODEL = Setting("whisper_model", "base", "Whisper's size (tiny, base, small, turbo), or a model's folder.")
SPEECH_LANGUAGE = Setting("speech_language", "", "The language that you speak, such as en or ru. Default: detected.")
OCR_LANGUAGES: Setting[tuple[str, ...]] = Setting(
    "ocr_languages", (), "Tesseract's languages, such as eng, deu. Default: the installed ones."
)
FETCH_LINKS = Setting(
    "fetch_links", True, "Open the links in your captures, and keep each page's title and text for searching."
)
