"""What SciPy lacks, on arrays. The fixed figures were computed with SciPy 1.17."""

import numpy as np
import pytest
import slerpy
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation as SciPyRotation
from slerpy import Interpolator, Rotation
from turns import about_z, yaw


def test_convert():
    converted = slerpy.convert([10, 20, 30], "intrinsic-zxy", "intrinsic-zyx")
    assert_allclose(converted, [21.1702, 28.0243, 22.7959], atol=5e-5)
    theirs = SciPyRotation.random(shape=(3, 9000), rng=0)
    matrices = slerpy.convert(theirs.as_quat(scalar_first=True), "wxyz", "matrix-cols")
    assert_allclose(matrices.reshape(3, -1, 3, 3), theirs.inv().as_matrix(), atol=2e-15)
    inverted = slerpy.convert(theirs.as_matrix(), "matrix-rows", "rotvec:rad", invert=True)
    assert_allclose(inverted, -theirs.as_rotvec(), atol=4e-15)
    assert slerpy.convert(np.empty((0, 4)), "xyzw", "ypr").shape == (0, 3)
    wrapped = [[179, 0, 0], [-179, 0, 0]]
    assert_allclose(slerpy.convert(wrapped, "ypr", "ypr", continuous=True)[:, 0], [179, 181])
    assert "unreal" in slerpy.explain("unity", "unreal") and "unity" in slerpy.programs()


def test_convert_never_guesses():
    for form, to, values, cause in [
        ("xyzw", "unity", [0, 0, 0, 1], "space"),
        ("xyz", "xyzw", [1, 2, 3], "intrinsic"),
        ("untiy", "ros", [1, 2, 3], "did you mean"),
        ("unity", "ros", [0, 0, 0, 1], "3 numbers"),
    ]:
        with pytest.raises(ValueError, match=cause):
            slerpy.convert(values, form, to)


def test_vectors_follow_their_kind():
    # ROS is x forward, y left, z up in metres. Unreal is x forward, y right, z up in centimetres.
    for kind, expected in [("world-direction", [1, -2, 3]), ("body-rate", [-1, 2, -3])]:
        assert slerpy.convert_vectors([[1, 2, 3]], "ros", "unreal", kind).tolist() == [expected]


@pytest.mark.parametrize("method", slerpy.METHODS)
def test_every_method_by_pairs_and_by_keys(method):
    keys, p = Rotation.random(2, rng=3), np.linspace(0, 1, 9)
    by_pairs = slerpy.interpolate(keys[0], keys[1], p, method, seq="YXZ")
    curve = Interpolator([2.0, 6.0], keys, method, seq="YXZ")
    assert curve(2 + 4 * p).angle_to(by_pairs).max() < 4e-15
    assert by_pairs[[0, -1]].angle_to(keys).max() < 2e-15
    measured = (curve(3 - 1e-6).inv() * curve(3 + 1e-6)).as_rotvec() / 2e-6
    assert_allclose(curve.angular_velocity(3), measured, atol=1e-8)


def test_interpolate_mixes_long_lists_of_angles_and_holds_keys():
    start, end = SciPyRotation.random(700, rng=0), SciPyRotation.random(rng=1)
    ours, p = (Rotation.from_scipy(start), Rotation.from_scipy(end)), np.linspace(0, 1, 700)
    mixed = start.as_euler("zxy") * (1 - p[:, None]) + end.as_euler("zxy") * p[:, None]
    found = slerpy.interpolate(*ours, p, "euler", seq="zxy")
    assert_allclose(found.as_matrix(), SciPyRotation.from_euler("zxy", mixed).as_matrix(), 0, 1e-13)
    assert_array_equal(slerpy.interpolate(*ours, 0.5, "step").as_quat(), start.as_quat())


def test_interpolate_broadcasts_and_continues():
    found = slerpy.interpolate(Rotation.identity(), about_z(90, 10), [[0.5], [1.1]])
    assert_allclose(yaw(found), [[45, 5], [99, 11]])


def test_compare():
    paths = slerpy.compare([0, 0, 0], [[90, 60, 90], [120, 40, 30]])
    assert_allclose(paths["axis"].travel, [93.841, 115.922], atol=5e-4)
    assert_allclose(paths["euler"].deviation, [25.229, 14.744], atol=5e-4)
    assert_allclose(paths["matrix"].travel, [95.091, 120.287], atol=5e-4)
    [path] = slerpy.compare([0, 60, 0], [170, 70, 160], methods="slerp").values()
    assert_allclose([path.least_margin, path.least_margin_at], [3.182161, 0.601780], atol=1e-6)
    with pytest.raises(ValueError, match=r"^row 11: "):
        slerpy.compare([0, 0, 0], [[1, 2, 3]] * 11 + [[np.nan, 0, 0]])


def test_compare_ends_on_angles_too_large_to_round():
    paths = slerpy.compare([-9e9, 0, 9e9], [-1e308, 0, 1e308])
    assert paths["axis"].travel <= 180


def test_outside_the_keys():
    for outside, expected in [("clamp", 90), ("extrapolate", 99)]:
        assert_allclose(yaw(Interpolator([0, 1], about_z(0, 90), outside=outside)(1.1)), expected)


def test_authored_keys_keep_their_turns():
    curve = Interpolator.from_euler([0, 1], "ZYX", [[376, 0, 0], [132, 0, 0]], degrees=True)
    assert_allclose(yaw(curve(0.5)), 254 - 360)


def test_continuous_euler():
    angles = [[0, 80, 0], [0, 90, 0], [0, 100, 0]]
    through_lock = Rotation.from_euler("xyz", angles, degrees=True)
    assert_allclose(slerpy.continuous_euler(through_lock, "xyz", degrees=True), angles, atol=1e-13)
    spinning = np.arange(5000.0)
    found = slerpy.continuous_euler(about_z(*spinning), "ZYX", degrees=True)
    assert_allclose(found[:, 0], spinning, atol=1e-11)


def test_gimbal_events_lie_between_keys():
    keys = Rotation.from_euler("YXZ", [[0, 60, 0], [170, 70, 160]], degrees=True)
    [event] = slerpy.gimbal_events(keys, "YXZ")
    found = [event.margin, event.time, event.entry, event.exit]
    assert_allclose(found, [3.182161, 0.601780, 0.524014, 0.679546], atol=1e-6)
    assert slerpy.gimbal_events(keys, "YXZ", margin=3) == []
    assert slerpy.gimbal_events(keys, slerpy.best_order(keys), margin=30) == []


def test_check_and_repair():
    good = about_z(0, 1, 2, 3, 4).as_quat()
    bad = good * np.array([1, 1, -1, -1, -2])[:, None]
    found = {(finding.kind, finding.row, finding.remedy) for finding in slerpy.check(bad, "xyzw")}
    assert found == {("sign-flip", 2, "repair()"), ("not-unit", 4, "repair()")}
    assert_allclose(slerpy.repair(bad, "xyzw"), good, atol=2e-16)
    assert slerpy.check(good, "xyzw") == []


def test_model_matrices_come_apart():
    rng = np.random.default_rng(0)
    translation, scale = rng.normal(size=(5, 3)), rng.uniform(0.5, 2, (5, 3))
    rotation = Rotation.random(5, rng=rng)
    matrices = slerpy.model_matrix(translation, rotation, scale)
    assert_allclose(
        matrices[:, :3, :3], rotation.to_scipy().as_matrix() * scale[:, None], atol=2e-15
    )
    found = slerpy.decompose(matrices)
    assert_allclose([found[0], found[2]], [translation, scale])
    assert found[1].angle_to(rotation).max() < 2e-15
    moved = slerpy.transform_points(matrices, [1, 2, 3])
    assert_allclose(moved, rotation.apply(scale * [1, 2, 3]) + translation)


@pytest.mark.parametrize(("space", "ahead"), [("opengl", -1), ("unity", 1), ("blender", -1)])
def test_cameras_see_their_targets_in_the_middle(space, ahead):
    positions, target = np.array([[3.0, 4, 12], [-4, 12, 3]]), [0, 0, 0]
    view = slerpy.view_matrix(slerpy.look_at(positions, target, space=space), space=space)
    assert_allclose(slerpy.transform_points(view, target), [[0, 0, 13 * ahead]] * 2, atol=1e-14)
    corners = np.array([[2, 1, ahead], [-20, -10, 10 * ahead]])
    lens = slerpy.perspective(90, 2, 1, 10, depth=(0, 1), degrees=True, space=space)
    assert_allclose(slerpy.transform_points(lens, corners), [[1, 1, 0], [-1, -1, 1]], atol=1e-15)
    box = slerpy.orthographic(-20, 2, -10, 1, 1, 10, depth=(-1, 1), space=space)
    assert_allclose(slerpy.transform_points(box, corners), [[1, 1, -1], [-1, -1, 1]], atol=1e-15)


def test_angles_that_look_authored_must_be_declared():
    spin = [[0, 0, 0], [720, 0, 0]]
    for call in [slerpy.Motion, slerpy.check, slerpy.repair]:
        with pytest.raises(ValueError, match=r"row 1: .*keys=True.*keys=False"):
            call(spin, "intrinsic-zyx")
    assert slerpy.repair(spin, "intrinsic-zyx", keys=True).tolist() == spin
    assert slerpy.repair(spin, "intrinsic-zyx", keys=False).tolist() == [[0, 0, 0]] * 2


def test_angles_that_look_like_the_other_unit_must_be_declared():
    radians = about_z(170, 174, 178, 182).as_euler("ZYX")
    with pytest.raises(ValueError, match="row 3: these angles look like radians"):
        slerpy.repair(radians, "intrinsic-zyx")
    with pytest.raises(ValueError, match="row 0: these angles look like degrees"):
        slerpy.repair(np.degrees(radians), "ros")
    assert_allclose(slerpy.repair(radians, "intrinsic-zyx:rad")[3, 0], np.radians(182))
