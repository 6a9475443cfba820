"""The `upstar` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's handler would only set a flag, which nothing reads until the command ends.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The server's workers must find this same package, and not a folder of its name
    # where they start.
    again = (
        f"import sys; sys.path[:] = {sys.path!a}; "
        "from upstar.__main__ import main; main()"
    )
    sys.exit(_native.main(["upstar", *sys.argv[1:]], sys.executable, ["-c", again]))


if __name__ == "__main__":
    main()
