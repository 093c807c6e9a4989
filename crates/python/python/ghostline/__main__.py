"""The `ghostline` program, with every command but those that open a window."""

import sys

from . import _native


def _main() -> int:
    return _native.main(sys.argv)


if __name__ == "__main__":
    sys.exit(_main())
