"""Shows a long search live. Ctrl-C cancels it, and the daemon says how far it got."""

import sys
from typing import Any

import puzzled


def show(report: dict[str, Any]) -> None:
    print(f"\r{report['message']}", end="", file=sys.stderr, flush=True)


try:
    with puzzled.Client() as client:
        print("Solving evil by plain backtracking. Ctrl-C cancels.", file=sys.stderr)
        job = client.submit("solve", puzzle="evil", algorithm="B", seed=4758, on_progress=show)
        try:
            result = job.result()
        except KeyboardInterrupt:
            job.cancel()
            result = job.result()
except puzzled.DaemonError as error:
    sys.exit(f"\n{error}")

print(f"\n{result['status']} after {result['stats']['expanded']} nodes")
