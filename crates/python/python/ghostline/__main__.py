"""The `ghostline` program, which here can also run models that are written in Python."""

import os
import subprocess
import sys

from . import _native


def _restart_with_fixed_hashes() -> None:
    """The order of a set of texts follows their hashes, which Python salts anew in each process.

    Only the environment can turn that off, and only before Python starts.
    """
    may_run_models = any(it == "play" or it.endswith((".py", ".ghost")) for it in sys.argv[1:])
    if may_run_models and "PYTHONHASHSEED" not in os.environ:
        os.environ["PYTHONHASHSEED"] = "0"
        words = [sys.executable, "-P", "-m", __package__, *sys.argv[1:]]
        if os.name == "posix":
            os.execv(sys.executable, words)
        sys.exit(subprocess.call(words))


def _main() -> int:
    _restart_with_fixed_hashes()
    # What a model prints must not get into a table or into JSON.
    sys.stdout = sys.stderr
    status = _native.main(["ghostline", *sys.argv[1:]])
    if _native.has_had_window():
        # The studio's threads may still be in a model's step, which Python's shutdown would crash.
        sys.stderr.flush()
        os._exit(status)
    return status


if __name__ == "__main__":
    sys.exit(_main())
