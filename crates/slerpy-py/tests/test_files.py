"""Loading, changing and saving motion files."""

import copy
import pickle

import numpy as np
import pytest
import slerpy
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation as SciPyRotation
from slerpy import Motion, Rotation

EXAMPLES = ["flight.txt", "wave.bvh", "arm.gltf"]


def test_a_log_reads_as_numpy_reads_it(root):
    path = root / "examples/flight.txt"
    table, [track] = np.loadtxt(path), slerpy.load(path)
    assert_array_equal(np.column_stack([track.times, track.positions, track.values]), table)
    assert_allclose(track.rotation.as_quat(), SciPyRotation.from_quat(table[:, 4:]).as_quat())
    assert (track.form, len(track.columns)) == ("xyzw:m", 4)
    assert "keys as xyzw" in repr(track)


@pytest.mark.parametrize("layout", ["csv", "tum", "euroc", "kitti"])
def test_arrays_survive_every_table_layout(layout, tmp_path):
    stamps = 1403715524907143168 + np.arange(20) * 5_000_001
    rotations, positions = Rotation.random(20, rng=0), np.arange(60.0).reshape(20, 3)
    Motion(rotations, times=stamps, time_unit="ns", positions=positions).save(
        tmp_path / "log", layout
    )
    [track] = slerpy.load(tmp_path / "log")
    assert track.rotation.angle_to(rotations).max() < 2e-15
    assert_array_equal(track.positions, positions)
    assert_array_equal(track.stamps, None if layout == "kitti" else stamps)


@pytest.mark.parametrize("name", EXAMPLES)
def test_repair_removes_the_flips_and_moves_nothing(name, root, tmp_path):
    original = slerpy.load(root / "examples" / name)
    assert any(finding.kind.endswith("flip") for finding in original.check())
    repaired = original.repair()
    assert sum(done.respelled for done in repaired.repairs) > 0
    repaired.save(tmp_path / name)
    saved = slerpy.load(tmp_path / name)
    assert not any(finding.kind.endswith("flip") for finding in saved.check())
    assert saved.names == original.names and name in repr(saved)
    assert max(difference.largest for difference in saved.diff(original)) < 1e-4


@pytest.mark.parametrize("name", EXAMPLES)
def test_replaced_rotations_are_saved(name, root, tmp_path):
    original = slerpy.load(root / "examples" / name).resample(30)
    turned = Rotation.from_euler("y", 10, degrees=True) * original[0].rotation
    original.with_rotation(0, turned).save(tmp_path / name)
    differences = slerpy.load(tmp_path / name).diff(original)
    assert_allclose([differences[0].mean, differences[0].largest], 10, atol=1e-3)


def test_gltf_becomes_glb(root, tmp_path):
    original = slerpy.load(root / "examples/arm.gltf")
    original.save(tmp_path / "arm.glb")
    assert (tmp_path / "arm.glb").read_bytes()[:4] == b"glTF"
    # The same numbers, though a change of layout makes their signs continuous.
    [before, after] = original[0].values, slerpy.load(tmp_path / "arm.glb")[0].values
    assert_array_equal(after, before * np.sign((before * after).sum(axis=1, keepdims=True)))


def test_world_matrices_chain_the_parents(root):
    skeleton = slerpy.load(root / "examples/wave.bvh").resample(200)
    track = next(track for track in skeleton if track.parent in skeleton)
    world = skeleton.world_matrices(track.times)
    local = np.linalg.inv(world[track.parent]) @ world[track.name]
    assert_allclose(local[:, :3, :3], track.rotation.as_matrix(), atol=1e-14)


def test_world_matrices_invent_no_pose_for_a_log(root):
    with pytest.raises(ValueError, match="resample"):
        slerpy.load(root / "examples/flight.txt").world_matrices([0.0])


def test_resampling_and_joint_angles():
    def spin(rate, times):
        return Motion(Rotation.from_rotvec(np.outer(times, [0, 0, rate])), times=times)

    thigh, shin = spin(0.5, np.linspace(0, 2, 8)), spin(0.75, np.linspace(0, 2, 11))
    [knee] = shin.relative_to(thigh).resample(at=[0.5, 1.5, 7.0], angular_velocity=True)
    assert_allclose(knee.rotation.as_rotvec()[:, 2], [0.125, 0.375], atol=1e-9)
    assert_allclose(knee.vectors["angular_velocity"], [[0, 0, 0.25]] * 2, atol=1e-8)


def test_authored_keys_gain_keys_as_quaternions():
    spin = Motion([[0, 0, 0], [720, 0, 0]], "intrinsic-zyx", [0.0, 1.0], keys=True)
    rotations = spin.convert("xyzw")[0].rotation
    assert_allclose(rotations[:-1].angle_to(rotations[1:]).sum(), 4 * np.pi)


def test_errors_name_the_place_and_the_keyword(tmp_path):
    path = tmp_path / "log.csv"
    with pytest.raises(FileNotFoundError):
        slerpy.load(path)
    path.write_text("time [s],q0,q1,q2,q3\n0,1,0,0,0\n1,0,1,0,0\n")
    with pytest.raises(
        ValueError, match=r"give `load\(form='wxyz'\)` or `load\(form='xyzw'"
    ) as refusal:
        slerpy.load(path)
    assert "--" not in str(refusal.value)
    assert slerpy.load(path, "wxyz")[0].rotation.magnitude().tolist() == [0, np.pi]
    named = slerpy.load(path, "xyzw", columns=["q1", "q2", "q3", 2], time_column=1)
    assert named[0].rotation.magnitude().tolist() == [0, np.pi]
    path.write_text("time [s],qx,qy,qz,qw\n0,0,0,0,1\n1,0,zero,0,1\n")
    with pytest.raises(ValueError, match=r"log\.csv.*3"):
        slerpy.load(path)
    with pytest.raises(OSError):
        named.save(tmp_path / "no such folder/log.csv")
    with pytest.raises(KeyError, match="no track"):
        named["Hips"]
    with pytest.raises(IndexError, match="no track 1 among 1"):
        named[1]
    with pytest.raises(ValueError, match=r"give `load\(rate=...\)` or `load\(times="):
        Motion(Rotation.identity(2)).resample(10)


def test_times_come_from_files_exactly(tmp_path):
    stamps = [1403715524907143168, 1403715524907143172]
    (tmp_path / "poses.csv").write_text("qx,qy,qz,qw\n0,0,0,1\n0,0,0.6,0.8\n")
    (tmp_path / "times.txt").write_text("\n".join(map(str, stamps)))
    (tmp_path / "at.txt").write_text("1403715524.907143170")
    log = slerpy.load(tmp_path / "poses.csv", times=tmp_path / "times.txt")
    assert log[0].stamps.tolist() == stamps
    [halfway] = log.resample(at=str(tmp_path / "at.txt"))
    assert_allclose(halfway.rotation.magnitude(), [np.arctan2(0.6, 0.8)])


def test_diff_does_not_pass_over_a_missing_track(root):
    path = root / "examples/wave.bvh"
    whole, arms = slerpy.load(path), slerpy.load(path, tracks="*Arm")
    with pytest.raises(ValueError, match=r"only the first has \['Hips'.*only_common"):
        whole.diff(arms)
    assert [found.track for found in whole.diff(arms, only_common=True)] == arms.names


def test_a_motion_copies_but_does_not_pickle(root):
    motion = slerpy.load(root / "examples/flight.txt")
    assert copy.deepcopy(motion).names == motion.names
    assert_array_equal(pickle.loads(pickle.dumps(motion[0])).values, motion[0].values)
    with pytest.raises(TypeError, match="save"):
        pickle.dumps(motion)


def test_bvh_and_gltf_become_one_another(root, tmp_path):
    original = slerpy.load(root / "examples/wave.bvh", "gltf:cm")
    original.save(tmp_path / "wave.glb")
    in_metres = slerpy.load(tmp_path / "wave.glb")
    in_metres.save(tmp_path / "wave.bvh")
    times = original[0].times
    expected = original.world_matrices(times)["RightHand"]
    # glTF holds float32.
    found = in_metres.world_matrices(times)["RightHand"]
    assert_allclose(found[:, :3], expected[:, :3] * [1, 1, 1, 0.01], atol=2e-6)
    assert max(found.largest for found in slerpy.load(tmp_path / "wave.bvh").diff(original)) < 1e-3


@pytest.mark.parametrize(
    ("name", "kind", "count"),
    [
        ("trajectory/tum_fr2_desk_groundtruth.txt", "sign-flip", 29),
        ("bvh/cmu_01_03.bvh", "euler-flip", 4),
        ("gltf/CesiumMan.glb", "sign-flip", 0),
    ],
)
def test_real_files(corpus, name, kind, count):
    findings = slerpy.load(corpus / name).check()
    assert sum(finding.kind == kind for finding in findings) == count


def test_a_driving_log_wants_yaw_outermost(corpus):
    [track] = slerpy.load(corpus / "trajectory/kitti_00_gt.txt")
    assert slerpy.best_order(track.rotation)[0] == "Y"
