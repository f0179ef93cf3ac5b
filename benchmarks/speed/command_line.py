"""Each command, from the start of its process to its end."""

import subprocess
import sys
import tempfile

from benchmarks.common import seconds
from benchmarks.speed.python import SHORT_LDS

_SHORT = [f"--{name}={value}" for name, value in SHORT_LDS.items()]


def process_seconds(*words: str, repeats: int = 1) -> float:
    command = [sys.executable, *words]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats)


def time_commands(source: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "info": ["info", source],
            "edges": ["edges", source],
            "train lp": ["train", source, "--method=lp"],
            "train gcn, with --out": ["train", source, f"--out={folder}"],
            "train lds": ["train", source, "--method=lds", *_SHORT],
            "compare lp and gcn": ["compare", source, "--methods=lp,gcn", "--runs=1"],
        }
        return {name: process_seconds("-m", "gcnviz", *words) for name, words in commands.items()}
