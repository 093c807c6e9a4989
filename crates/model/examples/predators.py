"""Foxes and hares, after Lotka and Volterra. With no `draw`, the state's numbers are plotted."""

TICK = 0.1


def start():
    return {"hares": 40.0, "foxes": 9.0}


def step(wood, births=1.0, hunting=0.1, hunger=0.8, feeding=0.04):
    wood["hares"] *= 1 + TICK * (births - hunting * wood["foxes"])
    wood["foxes"] *= 1 + TICK * (feeding * wood["hares"] - hunger)
    return wood


def ending(wood):
    return "extinct" if wood["hares"] < 0.01 or wood["foxes"] < 0.01 else None


def key_c(wood):
    """Cull half the foxes"""
    wood["foxes"] /= 2
