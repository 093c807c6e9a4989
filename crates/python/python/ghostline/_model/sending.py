"""A program's way to another process."""

import cloudpickle

from .loading import load
from .program import Origin, Program


def pack(program: Program) -> bytes:
    """For another process. Plain pickle would refuse a lambda, or a function from a notebook."""
    return bytes(cloudpickle.dumps(program.origin or program))


def unpack(packed: bytes) -> Program:
    sent: Program | Origin = cloudpickle.loads(packed)
    if isinstance(sent, Origin):
        return load(sent.source, sent.file, is_live=False)
    # Functions that came by name use this process's generators, and not the copies that came along.
    if sent.chance:
        sent.chance.own = sent.own_generators()
    return sent
