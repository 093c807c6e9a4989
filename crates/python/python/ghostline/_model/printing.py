"""Catches what a model prints where there is no terminal, so that each state can show its own."""

import io

_MOST_CHARACTERS = 10_000


class Catcher(io.TextIOBase):
    """It catches nothing unless somebody has made it `sys.stdout`."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= _MOST_CHARACTERS:
            self.text += text[: _MOST_CHARACTERS + 1]
        return len(text)

    def take(self) -> str:
        text, self.text = self.text, ""
        return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…\n"


PRINTED = Catcher()
