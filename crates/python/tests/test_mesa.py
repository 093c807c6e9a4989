"""Mesa's own examples, beside plain runs of them."""

import ghostline
import pytest
from mesa.examples import Schelling, WolfSheep
from mesa.experimental.devs import ABMSimulator

STEPS = 12


def schelling():
    model = Schelling(width=12, height=12, seed=5)
    return model, model.step


def wolf_sheep():
    simulator = ABMSimulator()
    options = {"width": 12, "height": 12, "initial_sheep": 40, "initial_wolves": 10}
    return WolfSheep(**options, seed=5, simulator=simulator), lambda: simulator.run_for(1)


def summary(model):
    def of(agent):
        traits = [getattr(agent, name, None) for name in ("type", "energy", "fully_grown")]
        return type(agent).__name__, agent.unique_id, agent.cell.coordinate, *traits

    collected = {name: list(series) for name, series in model.datacollector.model_vars.items()}
    return model.steps, [of(agent) for agent in model.agents], collected, model.random.getstate()


def draw(model):
    return [ghostline.circle(*agent.cell.coordinate, 0.4) for agent in model.agents]


@pytest.mark.parametrize("make", [schelling, wolf_sheep])
def test_scrubbing_gives_the_states_of_a_plain_run(make):
    model, step = make()
    plain = [summary(model)]
    for _ in range(STEPS):
        step()
        plain.append(summary(model))
    assert plain[STEPS][1] != plain[0][1]

    scrubber = ghostline._native.Scrubber(ghostline.model(make()[0], draw=draw), STEPS)
    for step in [STEPS, 3, 9, 0, 10, 1, STEPS]:
        scrubber.frame(step, step == 3)
        assert summary(scrubber.world.state) == plain[step]


def test_a_class_gives_its_keywords_as_parameters():
    rows = ghostline.sweep(ghostline.model(Schelling, width=8, height=8), {"seed": [1, 2]}, steps=3)
    for row in rows:
        model = Schelling(width=8, height=8, seed=row["seed"])
        for _ in range(3):
            model.step()
        assert row["happy"] == model.happy
