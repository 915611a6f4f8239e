"""Running out of memory is an exception, and never the end of the interpreter."""

import os
import subprocess
import sys

import numpy as np
import pytest
from slerpy import RigidTransform, Rotation


def test_sizes_beyond_memory_are_refused():
    for call in [
        lambda: Rotation.identity(2**50),
        lambda: Rotation.identity(2**70),
        lambda: Rotation.identity(shape=(1,) * 70),
        lambda: RigidTransform.identity(shape=(2**40, 2**40)),
        lambda: Rotation.create_group("C" + "9" * 30),
        lambda: Rotation.from_rotvec(np.broadcast_to([1.0, 2, 3], (2**50, 3))),
    ]:
        with pytest.raises((MemoryError, ValueError)):
            call()


LIMIT = """
import itertools, resource
import numpy as np
from slerpy import *

set_num_threads(1)

def leave(megabytes):
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), -1))
"""

# The call gets more and more room, until it succeeds.
SQUEEZE = """
times = np.arange(200_000) / 100
rotations = Rotation.from_rotvec(np.sin(np.outer(times, [0.7, 1.1, 1.9])))
angles, log = continuous_euler(rotations, "ZYX"), Motion(rotations, "gltf", times)
log.save("log.glb")
for megabytes in itertools.count(4, 4):
    leave(megabytes)
    try:
        {call}
        break
    except (MemoryError, ValueError) as error:
        assert isinstance(error, MemoryError) or "not enough memory" in str(error)
        print("refused")
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it limits memory in Linux's way")


def run_limited(script, folder):
    # Otherwise the C library would have set room aside already, within the limit.
    tight = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}
    command = [sys.executable, "-c", LIMIT + script]
    return subprocess.run(command, cwd=folder, env=os.environ | tight, capture_output=True)


@on_linux
@pytest.mark.parametrize(
    "call",
    [
        "RotationSpline(times, rotations)",
        "Interpolator.from_euler(times, 'ZYX', angles, method='spline')",
        "Rotation.concatenate([Rotation.identity()] * 200_000)",
        "resample(times, rotations, times, 'spline')",
        "convert(angles, 'intrinsic-zyx:rad', 'matrix', continuous=True)",
        "log.convert('matrix')",
        "log.resample(100, method='spline', angular_velocity=True)",
        "log.relative_to(log).diff(log)",
        "log.repair(remove_spikes=True).check('intrinsic-zyx')",
        "log.save('log.bvh')",
        "load('log.glb')",
        "check(Rotation.random(50_000, rng=0), to='intrinsic-zyx')",
        "Motion(rotations[:200], times=np.r_[times[:199], 8e3]).repair(fill_gaps=True)",
    ],
)
def test_a_call_with_too_little_room_raises(call, tmp_path):
    run = run_limited(SQUEEZE.format(call=call), tmp_path)
    assert run.returncode == 0 and b"refused" in run.stdout, run.stderr


@on_linux
def test_a_table_whose_numbers_outgrow_the_estimate_raises(tmp_path):
    (tmp_path / "terse.csv").write_text("qx,qy,qz,qw\n" + "0,0,0,1\n" * 4_000_000)
    run = run_limited("leave(160); load('terse.csv')", tmp_path)
    assert b"MemoryError: terse.csv: out of memory" in run.stderr, run.stderr
