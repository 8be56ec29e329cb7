"""Clocks, a memory gauge, and Markdown tables."""

import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import psutil

PSI_QA = [sys.executable, "-m", "psi_qa.cli"]


def seconds(call, *arguments, **options):
    start = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start


def command(*arguments):
    subprocess.run([*PSI_QA, *map(str, arguments)], check=True, capture_output=True)


def whole_process(*arguments):
    """Seconds, and the peak resident gigabytes of a command and its workers together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*PSI_QA, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while True:
        try:
            assert process.wait(0.05) == 0, arguments
            return time.perf_counter() - start, peak / 1e9
        except psutil.TimeoutExpired:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))


def milliseconds(times, *, worst=False):
    median = f"{1000 * np.median(times):,.0f}"
    return f"{median} / {1000 * max(times):,.0f}" if worst else median


def table(title, header, rows):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
