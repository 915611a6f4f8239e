"""The GIL, the pool of threads, and forks."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
import slerpy
from slerpy import Rotation, RotationSpline


def large_job():
    rotations = Rotation.random(150_000, rng=0)
    times = np.arange(len(rotations))
    between = RotationSpline(times, rotations)(times[1:] - 0.5)
    return (between * rotations[1:]).as_rotvec().tobytes()


def test_results_do_not_depend_on_the_number_of_threads():
    before, results = slerpy.get_num_threads(), set()
    for count in [1, 2, 5, before]:
        slerpy.set_num_threads(count)
        assert slerpy.get_num_threads() == count
        results.add(large_job())
    assert len(results) == 1
    with pytest.raises(ValueError):
        slerpy.set_num_threads(0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads():
    expected = large_job()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(large_job).get(timeout=120) == expected


def test_the_gil_is_released():
    rotations, group = Rotation.random(30_000, rng=0), Rotation.create_group("I")
    events, interval = [], sys.getswitchinterval()

    def work():
        rotations.reduce(group, group)
        events.append("finished")

    # With so long an interval, this thread runs again only when the other gives the GIL up.
    sys.setswitchinterval(100)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        time.sleep(0)
        events.append("ran meanwhile")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["ran meanwhile", "finished"]


def test_a_new_process_reads_the_limit_and_imports_only_numpy():
    script = "import sys, slerpy; print(slerpy.get_num_threads(), 'scipy' in sys.modules)"
    env = {**os.environ, "SLERPY_NUM_THREADS": "7", "OMP_NUM_THREADS": "3"}
    assert subprocess.check_output([sys.executable, "-c", script], env=env).split() == [
        b"7",
        b"False",
    ]
