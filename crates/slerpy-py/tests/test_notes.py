"""What was assumed or left out reaches the user, in Python's words."""

import inspect
import logging
import re
import subprocess
import sys

import pytest
import slerpy
from slerpy._notes import FLAGS, in_python_words


def test_assumptions_and_losses_show_without_any_set_up(tmp_path):
    (tmp_path / "log.txt").write_text("0.0 0 0 0 0 0 0 1\n1.0 0 0 0 0 0 0.6 0.8\n")
    script = "from slerpy import load; load('log.txt').resample(at=[0.5, 7.0]).convert('wxyz')"
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    [assumed, lost] = run.stderr.splitlines()
    assert "read as TUM" in assumed and "1 time outside the log left out" in lost


def test_each_note_is_logged_once(root, tmp_path, caplog):
    caplog.set_level(logging.INFO, "slerpy")
    turned = slerpy.load(root / "examples/flight.txt", "ros").convert("unity").repair()
    of_saving = turned.save(tmp_path / "log", "kitti")
    assert caplog.messages == [f"slerpy: {note}" for note in turned.notes + of_saving]
    assert any(note.startswith("axes:") for note in turned.notes)


@pytest.mark.parametrize(
    ("advice", "expected"),
    [
        ("use `slerpy resample --rate HZ`, then", "use `resample(rate=...)`, then"),
        ("sort it with `slerpy repair --fix-times`", "sort it with `repair(fix_times=True)`"),
        ("as in --from length=0.056.", "as in `load(form='length=0.056')`."),
        ("give --from with a program", "give `load(form=...)` with a program"),
        ("give --keys to keep", "give `load(keys=True)` to keep"),
        ("--to intrinsic-zyx:deg, or", "`convert(to='intrinsic-zyx:deg')`, or"),
        ("--columns 2,3,4", "`load(columns=[2, 3, 4])`"),
        ("--columns a,b", "`load(columns=['a', 'b'])`"),
        ("--time-format '%d/%m %H' or", "`load(time_format='%d/%m %H')` or"),
        ("--vector 'acc*=KIND', where", "`load(vectors={'acc*': 'KIND'})`, where"),
        ("the column `a--to` or --nonsense", "the column `a--to` or --nonsense"),
    ],
)
def test_flags_become_calls(advice, expected):
    assert in_python_words(advice) == expected


def test_every_flag_that_the_file_layer_names_is_a_real_keyword(root):
    sources = (root / "crates/slerpy-io/src").rglob("*.rs")
    lines = (line for path in sources for line in path.read_text("utf-8").splitlines())
    code = "\n".join(line for line in lines if not line.lstrip().startswith("//"))
    named = set(re.findall(r'[\s"]--([a-z][a-z-]+)', code))
    assert "from" in named and named <= set(FLAGS)
    for call in FLAGS.values():
        name, keyword = re.match(r"(\w+)\((\w+)=", call).groups()
        function = slerpy.load if name == "load" else getattr(slerpy.Motion, name)
        assert keyword in inspect.signature(function).parameters


def test_check_says_when_it_cannot_look_for_gaps(tmp_path, caplog):
    (tmp_path / "log.csv").write_text("time,qx,qy,qz,qw\n1000,0,0,0,1\n1010,0,0,0,1\n")
    assert slerpy.load(tmp_path / "log.csv").check() == []
    assert "gaps are not looked for; give `load(time_unit=...)`" in caplog.text
