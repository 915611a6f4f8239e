"""BVH and glTF through the command line: a race with pybvh, and growth with frames and joints.

`scripts/bench cli` runs this too. By itself it takes the path of a release build.
"""

import math
import subprocess
import sys
from pathlib import Path

from cost import FOLDER, ROOT, Cost, measure

RACED = ROOT.parent / "shared" / "corpus" / "bvh" / "cmu_01_03.bvh"
PYBVH = """
import sys, pybvh
pybvh.read_bvh_file(sys.argv[1]).resample(50).change_euler_order("XYZ").write("out.bvh")
"""
# Frames and joints: a usual take, ten times the frames, and ten times the joints.
SIZES = [(10_000, 30), (100_000, 30), (2_000, 100), (2_000, 1_000)]
JOBS = [
    "convert IN.bvh --to intrinsic-xyz -o out.bvh",
    "convert IN.bvh --to best -o out.bvh",
    "resample IN.bvh --rate 50 -o out.bvh",
    "check IN.bvh",
    "repair IN.bvh -o out.bvh",
    "diff IN.bvh IN.glb",
    "convert IN.bvh -o out.csv",
    "convert IN.bvh --from maya -o out.glb",
    "check IN.glb",
    "repair IN.glb -o out.glb",
    "resample IN.glb --rate 50 -o out.glb",
    "convert IN.glb -o out.bvh",
    "convert IN.glb -o out.csv",
]


def hierarchy(joints: int, index: int = 0) -> str:
    """A tree in which each joint has three children, until there are enough."""
    title = f"JOINT joint{index}" if index else "ROOT hips"
    channels = "3" if index else "6 Xposition Yposition Zposition"
    children = [hierarchy(joints, child) for child in range(joints)[3 * index + 1 : 3 * index + 4]]
    below = "".join(children) or "End Site\n{\nOFFSET 0 5 0\n}\n"
    statements = f"OFFSET 1 10 0\nCHANNELS {channels} Zrotation Yrotation Xrotation\n"
    return f"{title}\n{{\n{statements}{below}}}\n"


def make_take(slerpy: Path, frames: int, joints: int) -> str:
    """Writes a BVH of smooth swings, some of which wrap or pass lock, and the same as GLB."""
    stem = f"take{frames}x{joints}"
    if not (FOLDER / f"{stem}.bvh").exists():
        period, columns = 9973, 3 + 3 * joints
        phases = (math.tau * step / period for step in range(period))
        swings = [
            [f"{(reach * math.sin(phase) + 180) % 360 - 180:.4f}" for reach in (200, 88, 60, 30)]
            for phase in phases
        ]
        with (FOLDER / f"{stem}.bvh").open("w") as file:
            file.write(f"HIERARCHY\n{hierarchy(joints)}MOTION\n")
            file.write(f"Frames: {frames}\nFrame Time: .0083333\n")
            for frame in range(frames):
                row = (
                    swings[(frame * (7 + c % 23) + 61 * c) % period][c % 4] for c in range(columns)
                )
                file.write(" ".join(row) + "\n")
    command = [str(slerpy), "convert", f"{stem}.bvh", "--from", "maya", "-o", f"{stem}.glb"]
    subprocess.run(command, cwd=FOLDER, check=True, capture_output=True)
    return stem


def race(slerpy: Path) -> None:
    if not RACED.exists():
        print("\nThe race with pybvh is skipped: ../shared is absent.")
        return
    flags = ["--rate", "50", "--to", "intrinsic-xyz", "-o", "out.bvh"]
    ours = measure([str(slerpy), "resample", str(RACED), *flags], 30)
    peer = measure([sys.executable, "-c", PYBVH, str(RACED)], 5)
    print("\n| Job | Slerpy | pybvh | Ratio | Target |\n|---|--:|--:|--:|--:|")
    title = f"`{RACED.name}` at 50 frames a second, in another order"
    print(f"| {title} | {ours} | {peer} | {peer.seconds / ours.seconds:.1f} | 20 |")


def growth(slerpy: Path) -> None:
    stems = [make_take(slerpy, frames, joints) for frames, joints in SIZES]

    def row(title: str, command: list[str]) -> None:
        costs: list[Cost] = [
            measure([word.replace("IN.", f"{stem}.") for word in command], 3) for stem in stems
        ]
        print(f"| {title} |", " | ".join(map(str, costs)), "|", flush=True)

    print("\n| Job |", " | ".join(f"{f:,} frames, {j:,} joints" for f, j in SIZES), "|")
    print("|---|" + "--:|" * len(SIZES))
    for extension in ["bvh", "glb"]:
        row(f"Copying `IN.{extension}`", ["dd", f"if=IN.{extension}", "of=out.copy", "bs=128k"])
    for job in JOBS:
        row(f"`{job}`", [str(slerpy), *job.split()])


def main(slerpy: Path) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    race(slerpy.resolve())
    growth(slerpy.resolve())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
