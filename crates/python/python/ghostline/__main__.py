"""The `ghostline` program, which here can also run models that are written in Python."""

import os
import sys

from . import _native


def _main() -> int:
    # What a model prints must not get into a table or into JSON.
    sys.stdout = sys.stderr
    status = _native.main(sys.argv)
    if _native.has_had_window():
        # The studio's threads may still be in a model's step, which Python's shutdown would crash.
        sys.stderr.flush()
        os._exit(status)
    return status


if __name__ == "__main__":
    sys.exit(_main())
