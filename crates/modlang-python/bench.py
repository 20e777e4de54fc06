"""Times loading a plain-text save beside the peers that are installed: bench.py SAVE QUERY"""

import importlib
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from modlang import clausewitz

ROUNDS = 3
PEERS = {"ckparser": "parse_text", "ClauseWizard": "cwparse"}


def report(name: str, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(ROUNDS):
        started = time.process_time()
        work()
        seconds.append(time.process_time() - started)
    print(f"{name:28} {min(seconds):8.3f} s")


def main(save: str, query: str) -> None:
    text = Path(save).read_text(encoding="utf-8")
    report("modlang.clausewitz.loads", lambda: clausewitz.loads(text))
    report("modlang.clausewitz.get", lambda: clausewitz.get(text, query))
    for module, function in PEERS.items():
        try:
            parse = getattr(importlib.import_module(module), function)
        except (ImportError, SyntaxError):
            print(f"{module:28} not installed, or needs a newer Python")
        else:
            report(f"{module}.{function}", partial(parse, text))


if __name__ == "__main__":
    main(*sys.argv[1:])
