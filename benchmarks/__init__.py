"""Run one from the project's folder, as `python -m benchmarks.NAME`."""

import os

os.environ["BRAIN_FETCH_LINKS"] = "off"  # the public data is full of links
