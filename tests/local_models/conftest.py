import pytest

from secondbrain.config import Settings
from secondbrain.local_models import files, supply


@pytest.fixture(scope="session")
def fetched(tmp_path_factory):
    """The folder of each real model, fetched as a user's are."""
    settings = Settings({}, {"BRAIN_HOME": str(tmp_path_factory.mktemp("home"))})
    found = {job: supply.obtain(settings, model, lambda *_: None, insist=True) for job, model in files.MODELS.items()}
    assert all(each.folder for each in found.values()), found
    return {job: each.folder for job, each in found.items()}
