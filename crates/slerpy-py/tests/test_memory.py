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


# Each call gets more and more room, in a process of its own, until it succeeds.
SQUEEZE = """
import itertools, resource, sys
import numpy as np
from slerpy import *

set_num_threads(1)
times = np.arange(200_000) / 100
rotations = Rotation.from_rotvec(np.sin(np.outer(times, [0.7, 1.1, 1.9])))
angles, log = continuous_euler(rotations, "ZYX"), Motion(rotations, "gltf", times)
log.save("log.glb")
call = compile(sys.argv[1], "call", "eval")
for megabytes in itertools.count(4, 4):
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), -1))
    try:
        eval(call)
        break
    except MemoryError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory in Linux's way")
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
    ],
)
def test_a_call_with_too_little_room_raises(call, tmp_path):
    # Otherwise the C library would have set room aside already, within the limit.
    tight = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}
    command = [sys.executable, "-c", SQUEEZE, call]
    run = subprocess.run(command, cwd=tmp_path, env=os.environ | tight, capture_output=True)
    assert run.returncode == 0 and b"refused" in run.stdout, run.stderr
