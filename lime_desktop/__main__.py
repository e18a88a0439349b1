"""The entry point: the window with no arguments, and otherwise a command."""

import os
import sys


def main() -> None:
    # Lime's arithmetic is small. A BLAS thread pool would only compete with the models for cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.argv[1:]:
        from lime_desktop.cli.main import run_command

        sys.exit(run_command(sys.argv[1:], os.environ))
    from lime_desktop.ui.application import run_window

    sys.exit(run_window(os.environ))


if __name__ == "__main__":
    main()
