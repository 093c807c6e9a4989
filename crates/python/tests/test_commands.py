"""The installed program, on models."""

import json
import signal
import subprocess
from pathlib import Path

import ghostline
import pytest
from PIL import Image

EXAMPLES = sorted((Path(__file__).parents[2] / "model" / "examples").glob("*.py"))


def test_the_ball_repeats_as_its_width_says(desk, ball):
    fate = desk.json("fate ball.py")
    assert (fate["fate"], fate["period"], fate["proved"]) == ("cycle", 60, True)
    assert desk.json("fate ball.py --set width=20")["period"] == 40
    rows = desk.rows("sweep ball.py --vary width=5..12")
    assert [row["period"] for row in rows] == [2 * width for width in range(5, 13)]
    assert desk.json("record ball.py -o ball.gif")["frames"] == 60


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_every_command_takes_every_example(desk, file):
    name = file.stem.replace("_", "-")
    assert len(file.read_text().splitlines()) < 50
    first = desk.json(f"info {name}")["parameters"][0]
    ran = desk.json(f"run {name} --steps 20 --trace trace.csv -o run.ghost")
    assert (
        ran == desk.json("run run.ghost --trust --steps 0") == ghostline.open(file).step(20).report
    )
    assert len((desk.folder / "trace.csv").read_text().splitlines()) == 22
    assert desk.json(f"fate {name} --max-steps 50")["world"] == "model"
    [row] = desk.rows(f"sweep {name} --vary {first['name']}={first['value']} --steps 20")
    assert ran.items() <= row.items()
    desk.run(f"record {name} --steps 3 --future --size 200 -o a.gif")
    assert Image.open(desk.folder / "a.gif").n_frames == 4
    desk.run(f"run {name} --steps 0 -o copy.py")
    assert (desk.folder / "copy.py").read_text() == file.read_text()


def test_the_gallery_has_six_models():
    listed = [it["name"] for it in ghostline.examples() if it["world"] == "model"]
    assert sorted(listed) == [file.stem.replace("_", "-") for file in EXAMPLES]
    assert len(listed) == 6


def test_a_sweep_of_the_logistic_map_shows_the_period_doubling(desk):
    rows = desk.rows("sweep logistic-map --vary r=2.9,3.2,3.5,3.55,3.566,3.9 --steps 5000")
    assert [row["orbit"] for row in rows] == [1, 2, 4, 8, 16, None]


def test_each_seed_is_another_fire_and_always_the_same_one(desk):
    line = "sweep forest-fire --set size=30 --vary seed=1..20"
    rows = desk.rows(line)
    assert rows == desk.rows(f"{line} --threads 1")
    assert {row["fate"] for row in rows} == {"steady"}
    assert len({row["burnt"] for row in rows}) > 10


def test_a_document_holds_source_and_inputs_and_needs_trust(desk, ball):
    ball.write_text(ball.read_text() + '\nopen("ran", "w").close()\n')
    saved = desk.json("run ball.py --set pace=2 --input 5@width=12 --steps 2000 -o a.ghost")
    document = json.loads((desk.folder / "a.ghost").read_text())
    assert document["start"] == {
        "file": "ball.py",
        "source": ball.read_text(),
        "settings": {"pace": "2"},
    }
    assert (len(document["inputs"]), document["present"]) == (1, None)
    ball.unlink()
    (desk.folder / "ran").unlink()
    for line in ["info", "fate", "run --steps 1", "record -o a.png", "sweep --vary width=9"]:
        assert "--trust" in desk.error(f"{line} a.ghost")
    with pytest.raises(ValueError, match="trust=True"):
        ghostline.open(desk.folder / "a.ghost")
    assert not (desk.folder / "ran").exists()
    assert desk.json("run a.ghost --trust --steps 0") == saved


def test_the_frozen_document_of_a_model_plays_on():
    frozen = Path(__file__).parent / "fixtures/ball-version-2.ghost"
    world = ghostline.open(frozen, trust=True)
    assert (world.report["step"], world.parameters) == (10, {"width": 12, "pace": 2})
    assert world.step(4).state == {"x": 7, "speed": 1}


def test_an_exception_names_its_step_and_line_and_spares_the_steps_before(desk):
    desk.write("a.py", "def start():\n    return 5\n\ndef step(n):\n    return n - 1 + 0 // n\n")
    assert desk.json("run a.py --steps 5")["value"] == 0
    for line in ["run a.py --steps 9", "fate a.py", "record a.py --steps 9 -o a.gif"]:
        error = desk.error(line)
        for part in ["step 6", "a.py, line 5", "ZeroDivisionError", "return n - 1 + 0 // n"]:
            assert part in error, line


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def start(:\n", "line 1: SyntaxError"),
        ("import nothing_of_the_kind\n", "No module named 'nothing_of_the_kind'"),
        ("def step(x): return x\n", "needs `def start():`"),
        ("def start(): pass\n", "`start` returned nothing"),
        ("def start(): return 1\n", "needs `def step(state):`"),
        ("def start(): return 1\ndef step(x): x += 1\n", "`step` returned nothing"),
        ("def start(): return 1\ndef step(x, pace): return x\n", "`pace` that nothing gives"),
        ("def start(): return (x for x in [])\n", "cannot be copied"),
        (
            "def start(): return 1\ndef step(x): return x\ndef draw(x): return 3\n",
            "`draw` gave the int 3",
        ),
        ("def start(): return 1\ndef step(x): raise SystemExit\n", "SystemExit"),
    ],
)
def test_a_beginners_slip_gets_plain_words(desk, source, message):
    desk.write("a.py", source)
    assert message in desk.error("fate a.py")


def test_what_a_model_prints_stays_out_of_the_json(desk):
    desk.write("a.py", "def start(): return 0\ndef step(x):\n    print('hi')\n    return x + 1\n")
    done = desk.run("run a.py --steps 3 --json")
    assert (json.loads(done.stdout)["value"], done.stderr[:2]) == (3, "hi")


def test_ctrl_c_ends_a_step_that_never_does(desk):
    desk.write("a.py", "def start(): return 0\ndef step(x):\n    print(1)\n    while True: pass\n")
    words = ["env", "--default-signal", desk.program, "fate", "a.py"]
    with subprocess.Popen(words, cwd=desk.folder, stderr=subprocess.PIPE) as program:
        program.stderr.readline()
        program.send_signal(signal.SIGINT)
        assert program.wait(60) == 130
