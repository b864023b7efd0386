"""Schemathesis against the OpenAPI description: no server error, and every reply as it is described."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.programs
CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"


def test_schemathesis_finds_no_server_error(api, tmp_path):
    api.post("/tasks", json={"title": "Oil the rollers"})
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{api.url}/openapi.json", "--checks", CHECKS]
    command += ["--max-examples", os.environ.get("FUZZ_EXAMPLES", "25"), "--seed", "1", "--no-color"]
    command += ["--phases", "coverage,fuzzing", "--suppress-health-check", "all", "--request-timeout", "120"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout[-1500:])
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 26" in done.stdout
