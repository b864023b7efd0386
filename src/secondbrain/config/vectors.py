"""Settings of search by meaning."""

from secondbrain.config._setting import Setting

VECTORS = Setting("vectors", True, "Find notes by meaning. Unset, the local model does so where words are not enough.")
PROVIDER = Setting("vectors_provider", "local", "What makes the vectors.", choices=("local", "ollama", "openai"))
MODEL = Setting("vectors_model", "", "The embedding model. Default for `local`: the local language model.")
URL = Setting("vectors_url", "", "The provider's address. Default: Ollama's on this machine, or OpenAI's.")
KEY = Setting("vectors_api_key", "", "The key for `vectors_url`, if it needs one.", secret=True)
