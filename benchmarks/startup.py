"""From starting the process to a typed key on the screen: Lime, and a bare PySide6 window."""

import compileall
import statistics
import subprocess
import sys
import time
from pathlib import Path

import lime_desktop
from benchmarks.corpus import Bench, bench, report

RUNS = 15


def probe(setting: Bench, which: str) -> tuple[float, float, str]:
    """Milliseconds until ready, megabytes resident then, and Qt's platform."""
    started = time.time()
    command = [sys.executable, "-m", "benchmarks.probe", which]
    ready, resident, platform = subprocess.check_output(command, env=setting.environment).split()
    return 1000 * (float(ready) - started), int(resident) / 1e6, platform.decode()


def main() -> None:
    # Set-up does this too; a checkout edited since may not have the bytecode.
    compileall.compile_dir(Path(lime_desktop.__file__).parent, quiet=1)
    with bench(__doc__) as setting:
        pairs = [(probe(setting, "lime"), probe(setting, "bare")) for _ in range(RUNS + 1)][1:]
    lime, bare = (statistics.median(pair[side][0] for pair in pairs) for side in (0, 1))
    figure = f"ready for typing, median of {RUNS}, on {pairs[0][0][2]}"
    report(figure, f"{lime:.0f} ms", f"{bare:.0f} ms ({lime / bare:.2f}×)")


if __name__ == "__main__":
    main()
