"""What arrays may look like, and what objects promise."""

import copy
import pickle
import weakref

import numpy as np
import pandas as pd
import polars as pl
import pytest
import slerpy
from slerpy import Interpolator, RigidTransform, Rotation, RotationSpline, Slerp

QUATS = np.array([[1, 2, 3, 4], [0, 0, 3, 4], [5, 0, 12, 0]])


def unaligned(array):
    return np.frombuffer(b"\0" + array.astype(float).tobytes(), offset=1).reshape(array.shape)


@pytest.mark.parametrize(
    "spelling",
    [
        *[QUATS.astype(kind) for kind in ["i1", "u8", "f2", "f4", ">f8", np.longdouble, object]],
        QUATS.tolist(),
        tuple(map(tuple, QUATS)),
        list(QUATS),
        np.asfortranarray(QUATS, float),
        np.repeat(QUATS.astype(float), 2, axis=1)[:, ::2],
        QUATS[::-1, ::-1].astype(float)[::-1, ::-1],
        np.broadcast_to(QUATS.astype(float), (2, 3, 4))[1],
        unaligned(QUATS),
        memoryview(QUATS.astype(float)),
        np.ma.array(QUATS, float),
        pd.DataFrame(QUATS).convert_dtypes(),
        pl.DataFrame(QUATS, schema=list("xyzw")),
    ],
)
def test_any_real_array(spelling):
    expected = QUATS / np.linalg.norm(QUATS, axis=1, keepdims=True)
    np.testing.assert_allclose(Rotation.from_quat(spelling).as_quat(), expected, rtol=4e-16)


def test_missing_cells_are_nan_and_not_their_filler():
    masked = np.ma.masked_equal([[0.0, 0, -999], [0, 0, 1]], -999)
    frame = pd.DataFrame(masked)
    for table in [masked, frame.convert_dtypes(), frame.astype("float64[pyarrow]")]:
        np.testing.assert_allclose(Rotation.from_rotvec(table).magnitude(), [np.nan, 1])


@pytest.mark.parametrize("library", [pd, pl])
@pytest.mark.parametrize("pattern", ["q{}", "Quat_{}", "{} Element", "pose.orientation.{}"])
def test_columns_that_name_w_are_not_read_in_the_other_order(pattern, library):
    identity = {"w": [1.0], "x": [0.0], "y": [0.0], "z": [0.0]}
    for order, other in [("wxyz", "xyzw"), ("xyzw", "wxyz")]:
        frame = library.DataFrame({pattern.format(part): identity[part] for part in order})
        assert Rotation.from_quat(frame, scalar_first=order == "wxyz").magnitude() == 0
        assert not slerpy.convert(frame, order, "rotvec:rad").any()
        with pytest.raises(ValueError, match="would be read as"):
            Rotation.from_quat(frame, scalar_first=other == "wxyz")
        with pytest.raises(ValueError, match="would be read as"):
            slerpy.convert(frame, other, "rotvec:rad")


@pytest.mark.parametrize("count", [5, 70_001])
def test_columns_give_the_same_bits_as_rows(count):
    rows = np.random.default_rng(0).normal(size=(count, 4))
    by_columns = Rotation.from_quat(np.asfortranarray(rows))
    assert np.array_equal(by_columns.as_quat(), Rotation.from_quat(rows).as_quat())


def test_nothing_is_shared_with_the_caller():
    quats = Rotation.random(4, rng=0).as_quat()
    rotations, before = Rotation(quats, normalize=False, copy=False), quats.copy()
    slerp = Slerp(np.arange(4), rotations)
    others = [rotations[:], rotations[...], rotations**1, copy.copy(rotations), slerp.rotations]
    quats[:] = rotations.as_quat()[:] = 0
    for other in others:
        other[0] = Rotation.identity()
    assert np.array_equal(rotations.as_quat(), before)
    rotations[0] = Rotation.identity()
    assert np.array_equal(slerp(0).as_quat(), before[0])


def test_a_transform_that_borrows_its_matrices_follows_them():
    matrices = RigidTransform.identity(2).as_matrix()
    poses = RigidTransform(matrices, normalize=False, copy=False)
    matrices[0, :3, 3] = 1, 2, 3
    poses[1] = RigidTransform.from_translation([4, 5, 6])
    assert poses.apply([0, 0, 0]).tolist() == matrices[:, :3, 3].tolist() == [[1, 2, 3], [4, 5, 6]]
    assert poses[0].translation.tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("shape", "bad", "place"),
    [
        ((9,), 7, "row 7: "),
        ((3, 4), (2, 1), r"row \(2, 1\): "),
        ((200_000,), 150_001, "row 150001: "),
    ],
)
def test_errors_name_the_first_bad_row(shape, bad, place):
    identity = RigidTransform.identity(shape=shape)
    for build, values in [
        (Rotation.from_quat, identity.rotation.as_quat()),
        (Rotation.from_matrix, identity.rotation.as_matrix()),
        (RigidTransform.from_matrix, identity.as_matrix()),
        (slerpy.decompose, identity.as_matrix()),
        (lambda values: slerpy.convert(values, "xyzw", "ypr"), identity.rotation.as_quat()),
    ]:
        values[bad] = values[(-1,) * len(shape)] = 0
        with pytest.raises(ValueError, match=f"^{place}"):
            build(values)
    times = np.zeros(shape)
    times[bad] = 2
    with pytest.raises(ValueError, match=f"^{place}"):
        Interpolator([0, 1], Rotation.identity(2))(times)


def test_the_lock_warning_names_the_row_and_the_pose_survives():
    angles = [[0.1, 0.2, 0.3], [0.1, np.pi / 2 - 1e-9, 0.3]]
    rotations = Rotation.from_euler("ZYX", angles)
    with pytest.warns(UserWarning, match="row 1") as caught:
        found = rotations.as_euler("ZYX")
    assert caught[0].filename == __file__
    assert Rotation.from_euler("ZYX", found).angle_to(rotations).max() < 2e-15


def test_pickles_keep_every_bit():
    rotations = Rotation.from_rotvec([[1, 2, 3], [np.nan, 0, 0], [0.1, 0, 4]])
    for original in [
        rotations,
        rotations[0],
        rotations[:0],
        Rotation.random(shape=(20, 30), rng=0),
    ]:
        restored = pickle.loads(pickle.dumps(original))
        np.testing.assert_array_equal(restored.as_quat(), original.as_quat(), strict=True)
    keys = Rotation.random(3, rng=0)
    poses = RigidTransform.from_components(np.eye(3), keys)
    assert np.array_equal(pickle.loads(pickle.dumps(poses)).as_matrix(), poses.as_matrix())
    for curve, at in [
        (Slerp([0, 1, 3], keys), 2),
        (RotationSpline([0, 1, 3], keys), 2),
        (Interpolator(np.array([0, 1, 3], "M8[s]"), keys, "squad"), np.datetime64(2, "s")),
        (Interpolator.from_euler([0, 4], "ZYX", [[0, 0, 0], [720, 0, 0]], degrees=True), 1),
    ]:
        assert np.array_equal(pickle.loads(pickle.dumps(curve))(at).as_quat(), curve(at).as_quat())
        assert " keys from " in repr(curve)


def test_subclasses_and_weak_references():
    class Attitude(Rotation):
        def heading(self):
            return self.as_euler("ZYX")[0]

    attitude = Attitude([0, 0, 1, 1])
    assert attitude.heading() == pytest.approx(np.pi / 2)
    assert weakref.ref(attitude)() is attitude and type(copy.copy(attitude)) is Attitude
