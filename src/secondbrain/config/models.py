"""Which model does each job, and its limits."""

from secondbrain.config._setting import Setting

MODEL = Setting(
    "model",
    "",
    "The model for every job: ollama:NAME, openai:NAME, gemini:NAME, command:PROGRAM, or off.",
    ("SB_OLLAMA_MODEL",),
)
ANSWERING_MODEL = Setting("answering_model", "", "The model that answers and talks. Default: `model`.")
ROUTING_MODEL = Setting(
    "routing_model", "", "The model that chooses sources. Default: `model`.", ("SB_OLLAMA_TOOLMODEL",)
)
FILING_MODEL = Setting("filing_model", "", "The model that reads captures and chat. Default: `model`.")
DIFFS_MODEL = Setting(
    "diffs_model", "", "The model that summarises commits. Default: `model`.", ("SB_OLLAMA_GITDIFFMODEL",)
)
VISION_MODEL = Setting("vision_model", "", "The model that reads photos. Default: `model`.")
DISTILLING_MODEL = Setting("distilling_model", "", "The model that distils chat logs. Default: `model`.")

LOCAL_MODELS = Setting(
    "local_models", True, "Understand loose speech and questions with small models on this machine, fetched once."
)
LOCAL_MODELS_FOLDER = Setting(
    "local_models_folder", "", "A folder that holds a folder for each of them. Default: the Hugging Face cache."
)

MODEL_CONTEXT = Setting(
    "model_context", 0, "The model's context in tokens. Default: the provider's.", ("SB_OLLAMA_CONTEXTWINDOW",)
)
MODEL_MATERIAL = Setting(
    "model_material",
    0,
    "The most characters in one prompt, at 4 to a token. Default: what the context holds.",
    ("SB_OLLAMA_CONTENTLENGTH", "SB_OLLAMA_CONTEXTLENGTH"),
)
MODEL_TIMEOUT = Setting("model_timeout", 300.0, "Seconds that one reply of a model may take.")
DAILY_TOKENS = Setting("daily_tokens", 0, "The most tokens that models may use in a day. Default: no cap.")
PRIVATE_FOLDERS: Setting[tuple[str, ...]] = Setting(
    "private_folders",
    ("private",),
    "Folders, notes or glob patterns whose words do not leave this machine.",
    slips=r"pr[iva]{2,4}te?(?:_?(?:fol|dir|note|path)\w*)?",
)

OLLAMA_URL = Setting("ollama_url", "http://localhost:11434", "The address of Ollama.", ("SB_OLLAMA_URL",))
OPENAI_API_URL = Setting(
    "openai_api_url",
    "https://api.openai.com/v1",
    "The address of an OpenAI-compatible server.",
    ("OPENAI_API_URL", "OPENAI_BASE_URL"),
)
OPENAI_API_KEY = Setting("openai_api_key", "", "The key for that server.", ("OPENAI_API_KEY",), secret=True)
GEMINI_API_URL = Setting(
    "gemini_api_url", "https://generativelanguage.googleapis.com", "The address of Gemini.", ("GEMINI_API_URL",)
)
GEMINI_API_KEY = Setting("gemini_api_key", "", "The key for Gemini.", ("GEMINI_API_KEY",), secret=True)
