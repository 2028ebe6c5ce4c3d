"""`red7-solve` and `python -m red7`."""

import gc
import sys

from red7.commands.status import INTERRUPTED


def main() -> None:
    try:
        # Imported here so that an early Ctrl-C ends without a traceback too.
        from red7.commands.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # or Python's last collection takes a tenth of a short run


if __name__ == "__main__":
    main()
