"""What each page of `brain serve` costs on a real vault, in the server's CPU time, and the server's memory.

python -m benchmarks.web
"""

import os
import statistics
import subprocess
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

import httpx
import psutil

from benchmarks.common import BRAIN, table, unpack

ROUNDS = 7
TASKS = 3000
REQUESTS = {
    "Capture": ("POST", "/captures", {"text": "Need to water the garden on Friday."}),
    "Today": ("GET", "/", None),
    "Search, with a word to finish": ("GET", "/app/search?q=digital gard&typing=on", None),
    "A quoted answer": ("POST", "/ask", {"question": "What is the agora?"}),
    "A note": ("GET", "/app/notes/agora", None),
    "Its backlinks and neighbourhood": ("GET", "/app/around?path=agora", None),
    "Tasks, with 3,000 more": ("GET", "/app/tasks", None),
    "A task added, and the list again": ("POST", "/app/tasks", {"words": "Sweep on Friday"}, "/app/tasks"),
    "Recent notes": ("GET", "/app/browse", None),
    "An open page's look for changes": ("GET", "/app/version", None),
    "Health": ("GET", "/app/health", None),
    "Its repairs": ("GET", "/app/repairs", None),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        vault, today = unpack("vaults/garden", Path(folder)), date.today()
        lines = (f"- [ ] Job {number} 📅 {today + timedelta(days=number % 90 - 30)}\n" for number in range(TASKS))
        (vault / "Jobs.md").write_text("".join(lines), encoding="utf-8")
        command = [*BRAIN, "--vault", str(vault), "serve", "--port", "0"]
        env = os.environ | {"BRAIN_HOME": f"{folder}/home", "BRAIN_MODEL": "off", "BRAIN_VECTORS": "off"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                report(server.stdout.readline().split()[-1], psutil.Process(server.pid))
            finally:
                server.terminate()


def report(url: str, server: psutil.Process) -> None:
    def cost(method: str, path: str, body: object, then: str = "") -> tuple[float, float]:
        cpu, started = sum(server.cpu_times()[:2]), time.perf_counter()
        client.request(method, path, json=body).raise_for_status()
        if then:
            client.get(then).raise_for_status()
        return sum(server.cpu_times()[:2]) - cpu, time.perf_counter() - started

    rows = []
    with httpx.Client(base_url=url, timeout=600, trust_env=False) as client:
        for name, request in REQUESTS.items():
            cpu, wall = map(statistics.median, zip(*(cost(*request) for _ in range(ROUNDS)), strict=True))
            rows.append([name, round(1000 * cpu), round(1000 * wall), server.memory_info().rss >> 20])
    table(["Request", "CPU, ms", "Wall, ms", "Memory after, MB"], rows)


if __name__ == "__main__":
    main()
