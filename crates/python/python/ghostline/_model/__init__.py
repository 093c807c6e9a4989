"""Worlds that are written in Python.

A `Program` is a model's functions, and a `State` is one moment of it. The native part carries a
`State` as a world like any other, and calls `bridge` to step, compare and draw it.
"""
