"""Times loading a plain-text save beside the parsers that are installed: bench.py SAVE QUERY

The peers are in the packages ckparser, ClauseWizard, hoi4.py, kvtree and pyradox-txt-parser.
"""

import importlib
import multiprocessing
import sys
import time
from pathlib import Path

PARSERS = [
    "modlang.clausewitz.loads",
    "ckparser.parse_text",
    "ClauseWizard.cwparse",
    "hoi4.plain.filestring_to_dict",
    "kvtree.parse_pdx",
    "pyradox.parse",
]

# A parser that takes longer for one load is stopped.
MOST_CPU_SECONDS = 60


def main(save: str, query: str) -> None:
    report("modlang.clausewitz.get", save, query)
    for parser in PARSERS:
        report(parser, save)


def report(function: str, save: str, *arguments: str) -> None:
    """Gives each function a process of its own, so that none pays for another's garbage."""
    process = multiprocessing.Process(target=measure, args=(function, save, *arguments))
    process.start()
    process.join()
    if process.exitcode:
        print(f"{function:32} stopped, or over {MOST_CPU_SECONDS} s", flush=True)


def measure(function: str, save: str, *arguments: str) -> None:
    module, _, name = function.rpartition(".")
    text = Path(save).read_text(encoding="utf-8")
    if sys.platform != "win32":
        import signal

        signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)
    try:
        work = getattr(importlib.import_module(module), name)
        started = time.process_time()
        result = work(text, *arguments)
        seconds = time.process_time() - started
        outcome = "gives nothing" if result is None else f"{seconds:.2f} s"
    except Exception as failure:  # noqa: BLE001 - a peer may raise anything
        outcome = f"fails: {failure!r:.80}"
    print(f"{function:32} {outcome}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
