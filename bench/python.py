"""Times the Python package beside SciPy and numpy-quaternion, and prints Markdown tables.

Run it as `scripts/bench python [WORD...]`, where words choose calls by name.
"""

from __future__ import annotations

import argparse
import compileall
import contextlib
import logging
import pickle
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from typing import Any, NamedTuple

import numpy as np
import quaternion
import scipy.spatial.transform
import slerpy

SIZES = (1, 1_000, 1_000_000)
TITLES = ("One (µs)", "1,000 (ns each)", "A million (ns each)")
FILES = ("csv", "bvh", "glb")


class Call(NamedTuple):
    """A statement that runs on either library, and the same job in numpy-quaternion."""

    name: str
    statement: str
    quaternion: str | None = None
    # The ratio to reach from 1,000 elements up, and whether against the best peer or SciPy.
    target: float | None = None
    against_best: bool = False
    largest: int = SIZES[-1]


class Times(NamedTuple):
    """The least seconds that each took."""

    ours: float
    scipy: float | None = None
    quaternion: float | None = None
    ours_on_one_thread: float | None = None


Results = dict[Call, dict[int, Times]]

DROP_IN = [
    Call("from_euler", "R.from_euler('ZYZ', v)", "Q.from_euler_angles(v)", 8, True),
    Call("as_euler", "r.as_euler('ZYZ')", "Q.as_euler_angles(a)", 8, True),
    Call("from_rotvec", "R.from_rotvec(rotvec)", "Q.from_rotation_vector(rotvec)", 5, True),
    Call("as_rotvec", "r.as_rotvec()", "Q.as_rotation_vector(a)", 5, True),
    Call("from_matrix", "R.from_matrix(m)", "Q.from_rotation_matrix(m, nonorthogonal=False)", 10),
    Call("as_matrix", "r.as_matrix()", "Q.as_rotation_matrix(a)", 2),
    Call("apply", "r.apply(v)", None, 5),
    Call("r * s", "r * s", "a * b", 1, True),
    Call("Slerp, build and call", "Slerp(times, keys)(at)", None, 20),
    Call("RotationSpline, build and call", "Spline(times, keys)(at)", None, 20),
    Call("RotationSpline, smooth keys", "Spline(times, smooth)(at)", None, 20),
    Call("Slerp, call", "slerp(at)"),
    Call("RotationSpline, call", "spline(at)"),
    Call("RotationSpline, velocity", "spline(at, 1)"),
    Call("RotationSpline, acceleration", "spline(at, 2)"),
    Call("from_quat", "R.from_quat(q)"),
    Call("from_quat, by columns", "R.from_quat(columns)"),
    Call("as_quat", "r.as_quat()"),
    Call("as_quat, canonical", "r.as_quat(True, scalar_first=True)"),
    Call("from_mrp", "R.from_mrp(v)"),
    Call("as_mrp", "r.as_mrp()"),
    Call("from_davenport", "R.from_davenport(axes, 'i', v)"),
    Call("as_davenport", "r.as_davenport(axes, 'i')"),
    Call("apply, one rotation", "one.apply(v)", "Q.rotate_vectors(unit, v)"),
    Call("r ** 0.3", "r ** 0.3", "a ** 0.3"),
    Call("inv", "r.inv()", "a.conjugate()"),
    Call("magnitude", "r.magnitude()"),
    Call("approx_equal", "r.approx_equal(s)"),
    Call("mean", "r.mean()"),
    Call("reduce", "r.reduce(group)"),
    Call("align_vectors", "R.align_vectors(v, rotvec)"),
    Call("concatenate", "R.concatenate([r, s])"),
    Call("create_group", "R.create_group(cyclic)"),
    Call("identity", "R.identity(count)"),
    Call("random", "R.random(count, rng=rng)"),
    Call("r[i]", "keys[index]"),
    Call("r[i] = s", "scratch[index] = s"),
    Call("pickle", "pickle.loads(pickle.dumps(r))"),
    Call("RigidTransform.from_matrix", "T.from_matrix(m4)"),
    Call("RigidTransform.from_rotation", "T.from_rotation(r)"),
    Call("RigidTransform.from_translation", "T.from_translation(v)"),
    Call("RigidTransform.from_components", "T.from_components(v, r)"),
    Call("RigidTransform.from_exp_coords", "T.from_exp_coords(twist)"),
    Call("RigidTransform.from_dual_quat", "T.from_dual_quat(dual)"),
    Call("RigidTransform.as_matrix", "t.as_matrix()"),
    Call("RigidTransform.as_components", "t.as_components()"),
    Call("RigidTransform.as_exp_coords", "t.as_exp_coords()"),
    Call("RigidTransform.as_dual_quat", "t.as_dual_quat()"),
    Call("RigidTransform.rotation", "t.rotation"),
    Call("RigidTransform.translation", "t.translation"),
    Call("RigidTransform.apply", "t.apply(v)"),
    Call("RigidTransform t * u", "t * u"),
    Call("RigidTransform t ** 0.3", "t ** 0.3"),
    Call("RigidTransform.inv", "t.inv()"),
    Call("RigidTransform.mean", "t.mean()"),
    Call("RigidTransform.concatenate", "T.concatenate([t, u])"),
    Call("RigidTransform.identity", "T.identity(count)"),
    Call("RigidTransform t[i]", "poses[index]"),
]

BEYOND_SCIPY = [
    Call("interpolate", "S.interpolate(r, s, 0.3)", "np.slerp_vectorized(a, b, 0.3)"),
    Call("interpolate, euler", "S.interpolate(r, s, 0.3, 'euler', seq='ZYX')"),
    Call(
        "Interpolator, squad",
        "S.Interpolator(times, smooth, 'squad')(at)",
        "Q.squad(c, times, ats)",
    ),
    Call("Interpolator, int64 stamps", "S.Interpolator(stamps, smooth)(stamps[index])"),
    Call("Interpolator.from_euler", "S.Interpolator.from_euler(times, 'ZYX', angles)(at)"),
    Call("resample", "S.resample(times, smooth, ats)"),
    Call("compare", "S.compare(v, rotvec)", largest=1_000),
    Call("convert, unity to unreal", "S.convert(v, 'unity', 'unreal')"),
    Call("convert, ros:quat to unity", "S.convert(q, 'ros:quat', 'unity')"),
    Call("convert_vectors", "S.convert_vectors(v, 'ros', 'unreal')"),
    Call("continuous_euler", "S.continuous_euler(smooth, 'ZYX')"),
    Call("angle_to", "r.angle_to(s)", "Q.rotation_intrinsic_distance(a, b)"),
    Call("gimbal_margin", "r.gimbal_margin('ZYX')"),
    Call("gimbal_events", "S.gimbal_events(smooth, 'ZYX', times)"),
    Call("best_order", "S.best_order(smooth)"),
    Call("check", "S.check(smooth, None, times)"),
    Call("repair", "S.repair(smooth.as_quat(), 'xyzw')"),
    Call("from_scipy", "R.from_scipy(theirs)"),
    Call("to_scipy", "r.to_scipy()"),
    Call("model_matrix", "S.model_matrix(v, r, v)"),
    Call("decompose", "S.decompose(m4)"),
    Call("transform_points", "S.transform_points(lens, v)"),
    Call("look_at", "S.look_at(v, rotvec)"),
    Call("view_matrix", "S.view_matrix(t)"),
    Call("perspective", "S.perspective(1, 1, 0.1, 100, depth=(0, 1))", largest=1),
    Call("orthographic", "S.orthographic(0, 1, 0, 1, 0, 1, depth=(0, 1))", largest=1),
    Call("Motion", "S.Motion(smooth, 'gltf', times)"),
    Call("Motion[i]", "motion[0]"),
    Call("Motion.convert", "motion.convert('unity')"),
    Call("Motion.resample", "motion.resample(100)"),
    Call("Motion.relative_to", "motion.relative_to(motion)"),
    Call("Motion.with_rotation", "motion.with_rotation(0, smooth)"),
    Call("Motion.diff", "motion.diff(motion)"),
    Call("Motion.world_matrices", "skeleton.world_matrices(ats)"),
    *(Call(f"Motion.save, {kind}", f"motion.save('out.{kind}')") for kind in FILES),
    *(Call(f"load, {kind}", f"S.load('in.{kind}')") for kind in FILES),
]


def inputs(module: Any, size: int) -> dict[str, Any]:
    """The same seeded data for either library. Size 1 is one rotation, or a track of four keys."""
    rng, count = np.random.default_rng(size), None if size == 1 else size
    shape = () if count is None else (size,)
    q, other, v = (rng.normal(size=(*shape, width)) for width in (4, 4, 3))
    ours, length = slerpy.Rotation.from_quat(q), max(size, 4)
    pose = slerpy.RigidTransform.from_components(v, ours)
    times = np.cumsum(rng.uniform(0.005, 0.015, length))
    ats = np.sort(rng.uniform(times[0], times[-1], size))
    walk = slerpy.Rotation.from_rotvec(np.sin(np.outer(times, [0.7, 1.1, 1.9])))
    R, T = module.Rotation, module.RigidTransform
    r, s, smooth = R.from_quat(q), R.from_quat(other), R.from_quat(walk.as_quat())
    keys = R.from_quat(rng.normal(size=(length, 4)))
    a, b, c = (quaternion.from_float_array(x.as_quat(scalar_first=True)) for x in (r, s, smooth))
    return {
        **{"R": R, "T": T, "S": module, "Q": quaternion, "np": np, "pickle": pickle, "rng": rng},
        **{"Slerp": module.Slerp, "Spline": module.RotationSpline},
        **{"q": q, "columns": np.asfortranarray(q), "v": v, "rotvec": ours.as_rotvec()},
        **{"m": ours.as_matrix(), "m4": pose.as_matrix(), "axes": np.eye(3)},
        **{"twist": pose.as_exp_coords(), "dual": pose.as_dual_quat()},
        **{"r": r, "s": s, "a": a, "b": b, "c": c, "keys": keys, "smooth": smooth},
        **{"t": T.from_components(v, r), "u": T.from_components(v, s)},
        **{"poses": T.from_rotation(keys), "scratch": R.identity(length)},
        **{"one": R.from_rotvec([1, 2, 3]), "unit": quaternion.from_rotation_vector([1, 2, 3])},
        **{"times": times, "ats": ats, "at": float(ats[0]) if size == 1 else ats},
        **{"slerp": module.Slerp(times, keys), "spline": module.RotationSpline(times, smooth)},
        **{"count": count, "index": 1 if size == 1 else slice(size), "cyclic": f"C{size}"},
        "stamps": 1_700_000_000 * 10**9 + (times * 1e9).astype(np.int64),
        "group": R.create_group("O"),
        "lens": slerpy.perspective(1, 1, 0.1, 100, depth=(0, 1)),
    }


def further_inputs(ours: dict[str, Any]) -> dict[str, Any]:
    """What only Slerpy's own calls need. It writes files in the current folder."""
    motion = slerpy.Motion(ours["smooth"], "gltf", np.arange(len(ours["times"])) / 100)
    for kind in FILES:
        motion.save(f"in.{kind}")
    angles = slerpy.continuous_euler(ours["smooth"], "ZYX")
    skeleton, theirs = slerpy.load("in.bvh"), ours["r"].to_scipy()
    return {"motion": motion, "skeleton": skeleton, "angles": angles, "theirs": theirs}


def measure(call: Call, size: int, ours: dict[str, Any], theirs: dict[str, Any]) -> Times:
    """Times the libraries in short rounds that take turns, for up to 0.3 s each."""
    timers = {"ours": timeit.Timer(call.statement, globals=ours)}
    if call in DROP_IN:
        timers["scipy"] = timeit.Timer(call.statement, globals=theirs)
    if call.quaternion:
        timers["quaternion"] = timeit.Timer(call.quaternion, globals=ours)
    best = least_seconds(timers)
    if call.target and size == SIZES[-1]:
        threads = slerpy.get_num_threads()
        slerpy.set_num_threads(1)
        best |= least_seconds({"ours_on_one_thread": timers["ours"]})
        slerpy.set_num_threads(threads)
    return Times(**best)


def least_seconds(timers: dict[str, timeit.Timer]) -> dict[str, float]:
    best = {name: timer.timeit(1) for name, timer in timers.items()}
    spent = dict(best)
    for _ in range(25):
        for name, timer in timers.items():
            if spent[name] < 0.3:
                number = max(1, int(5e-4 / best[name]))
                seconds = timer.timeit(number)
                best[name] = min(best[name], seconds / number)
                spent[name] += seconds
    return best


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def cost(seconds: float | None, size: int) -> str:
    return "" if seconds is None else figure(seconds * (1e6 if size == 1 else 1e9 / size))


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    if rows:
        print(f"\n### {title}\n")
        for row in [header, ["---"] + ["--:"] * (len(header) - 1), *rows]:
            print("| " + " | ".join(row) + " |")


def import_milliseconds(module: str) -> str:
    """What importing a module adds to a new process that has imported NumPy."""
    script = "import numpy; from time import perf_counter as now; start = now()\n"
    script += f"import {module}; print(now() - start)"
    runs = (float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5))
    return figure(1e3 * min(runs))


def print_setting() -> None:
    # As pip would have, on installing it.
    compileall.compile_dir(slerpy.__path__[0], quiet=1)
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, SciPy {scipy.__version__},",
        f"numpy-quaternion (n-q) {quaternion.__version__}.",
        f"Slerpy has {slerpy.get_num_threads()} threads, which only a million elements use.",
    )
    print(
        f"After NumPy, importing Slerpy takes {import_milliseconds('slerpy')} ms (target 15)",
        f"and SciPy's rotations {import_milliseconds('scipy.spatial.transform')} ms.",
    )


def print_targets(results: Results) -> None:
    def verdict(call: Call, times: Times, ours: float | None) -> str:
        assert ours and times.scipy and call.target
        peers = [times.scipy, times.quaternion] if call.against_best else [times.scipy]
        ratio = min(filter(None, peers)) / ours
        return f"{figure(ratio)}x" + " (missed)" * (ratio < call.target)

    rows = []
    for call, by_size in results.items():
        if call.target:
            _, some, many = by_size.values()
            runs = [(some, some.ours), (many, many.ours), (many, many.ours_on_one_thread)]
            target = f"{call.target}x {'the best' if call.against_best else 'SciPy'}"
            rows.append([f"`{call.name}`", target, *(verdict(call, *run) for run in runs)])
    print_table("Targets", ["Call", "Target", "1,000", "A million", "On one thread"], rows)


def print_spread(results: Results) -> None:
    rows = []
    for size in SIZES:
        timed = {call.name: by_size[size] for call, by_size in results.items() if call in DROP_IN}
        if ratios := {name: t.scipy / t.ours for name, t in timed.items() if t.scipy}:
            least = min(ratios, key=ratios.__getitem__)
            mean = statistics.geometric_mean(ratios.values())
            cells = [f"{figure(mean)}x", f"{figure(ratios[least])}x, `{least}`"]
            rows.append([f"{size:,}", *cells, "10x and 2x" if size == 1 else ""])
    header = ["Elements", "Geometric mean", "Least", "Targets"]
    print_table("Ratios to SciPy, over every call", header, rows)


def print_calls(results: Results) -> None:
    shared: list[list[str]] = []
    own: list[list[str]] = []
    for call, by_size in results.items():
        row = [f"`{call.name}`"]
        for size in SIZES:
            ours, theirs, other, _ = by_size.get(size) or [None] * 4
            row.append(cost(ours, size))
            if ours and theirs:
                row += [cost(theirs, size), f"**{figure(theirs / ours)}x**"]
            row.append(cost(other, size))
        (shared if call in DROP_IN else own).append(row)
    header = [cell for title in TITLES for cell in (title, "SciPy", "Ratio", "n-q")]
    print_table("Every call that SciPy has", ["Call", *header], shared)
    header = [cell for title in TITLES for cell in (title, "n-q")]
    print_table("Calls that SciPy lacks", ["Call", *header], own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="time only the calls whose names hold one")
    words = parser.parse_args().words or [""]
    calls = [call for call in DROP_IN + BEYOND_SCIPY if any(word in call.name for word in words)]
    results: Results = {call: {} for call in calls}
    logging.getLogger("slerpy").setLevel(logging.ERROR)
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for size in SIZES:
            ours, theirs = inputs(slerpy, size), inputs(scipy.spatial.transform, size)
            ours |= further_inputs(ours)
            for call in calls:
                if size <= call.largest:
                    results[call][size] = measure(call, size, ours, theirs)
            print(f"[{time.perf_counter() - start:.0f}s] timed {size:,}", file=sys.stderr)
    print_setting()
    print_targets(results)
    print_spread(results)
    print_calls(results)


if __name__ == "__main__":
    main()
