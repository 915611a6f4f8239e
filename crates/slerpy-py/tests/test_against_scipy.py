"""Every method beside SciPy's, on seeded input of several shapes. Quaternion signs count."""

import itertools
import warnings
from types import SimpleNamespace
from typing import get_origin

import numpy as np
import pytest
import scipy.spatial.transform as scipy_module
import slerpy

# SciPy has one implementation for up to one dimension and another for more. The long list is
# past the sizes at which the GIL is released and work is split.
SHAPES = [(), (1,), (37,), (3, 5), (20_001,)]
ORDERS = ["".join(axes) for axes in itertools.product("xyz", repeat=3)]
ORDERS = [seq for seq in ORDERS if seq[0] != seq[1] != seq[2]]
ORDERS += [seq.upper() for seq in ORDERS]


def inputs(module, shape):
    rng = np.random.default_rng(len(shape) + sum(shape))
    normal = lambda *inner: rng.normal(size=shape + inner)  # noqa: E731
    R, T = module.Rotation, module.RigidTransform
    q, v = normal(4), normal(3)
    r, s = R.from_quat(q), R.from_quat(normal(4))
    skewed = normal(3, 3)
    skewed *= np.sign(np.linalg.det(skewed))[..., None, None]
    t, u = T.from_components(v, r), T.from_components(normal(3), s)
    one = R.from_rotvec([0.3, -2.0, 1.0])
    return SimpleNamespace(**locals(), weights=np.abs(normal()))


def numbers(result):
    """A flat list of the arrays in a result."""
    if isinstance(result, tuple | list):
        return [array for part in result for array in numbers(part)]
    if hasattr(result, "as_quat"):
        return [result.as_quat()]
    if hasattr(result, "as_dual_quat"):
        return [result.as_matrix()]
    return [np.array(np.nan) if result is None else result]


def assert_same(call, tolerance=1e-13):
    ours, theirs = numbers(call(slerpy)), numbers(call(scipy_module))
    for our, their in zip(ours, theirs, strict=True):
        assert type(our) is type(their)
        np.testing.assert_allclose(our, their, rtol=0, atol=tolerance, strict=True)


CALLS = {
    "init": lambda x: x.R(x.q, scalar_first=True),
    "from_quat": lambda x: (x.r, x.R.from_quat(x.q, scalar_first=True)),
    "from_matrix": lambda x: x.R.from_matrix(x.r.as_matrix()),
    "from_matrix valid": lambda x: x.R.from_matrix(x.r.as_matrix(), assume_valid=True),
    "from_rotvec": lambda x: (x.R.from_rotvec(3 * x.v), x.R.from_rotvec(99 * x.v, degrees=True)),
    "from_rotvec tiny": lambda x: 1e9 * x.R.from_rotvec(1e-9 * x.v).as_quat()[..., :3],
    "from_euler short": lambda x: [
        x.R.from_euler(s, x.v[..., : len(s)]) for s in ["y", "ZX", "zy"]
    ],
    "from_mrp": lambda x: x.R.from_mrp(x.v),
    "as_quat": lambda x: [x.r.as_quat(c, scalar_first=f) for c in [0, 1] for f in [False, True]],
    "as_matrix": lambda x: x.r.as_matrix(),
    "as_rotvec": lambda x: (x.r.as_rotvec(), x.r.as_rotvec(degrees=True) / 180),
    "as_mrp": lambda x: x.r.as_mrp(),
    "apply": lambda x: (
        x.r.apply(x.v),
        x.r.apply(x.v, True),
        x.one.apply(x.v),
        x.r.apply([1, 2, 3]),
    ),
    "multiply": lambda x: (x.r * x.s, x.one * x.r, x.r * x.one),
    "power": lambda x: [x.r**n for n in [-2.5, -1, 0, 0.3, 1, 4]],
    "inv": lambda x: x.r.inv(),
    "magnitude": lambda x: x.r.magnitude(),
    "approx_equal": lambda x: np.ravel(x.r.approx_equal(x.s, 130, degrees=True)),
    # Uniform rotations have no well-defined mean. SciPy's sign is whichever LAPACK returns.
    "mean": lambda x: [(x.r**0.5).mean(w).as_matrix() for w in (None, np.atleast_1d(x.weights))],
    "concatenate": lambda x: (x.R.concatenate([x.r, x.s, x.r]), x.R.concatenate(x.r)),
    "identity": lambda x: (x.R.identity(shape=x.shape), x.T.identity(shape=x.shape)),
    "random": lambda x: (x.R.random(rng=5, shape=x.shape), x.R.random(None, 5, shape=x.shape)),
    "shape": lambda x: [np.array(a) for a in (x.r.shape, x.r.single, x.t.shape, x.t.single)],
    "transform from_matrix": lambda x: x.T.from_matrix(x.t.as_matrix() * [2, 1, 3, 1]),
    "transform from parts": lambda x: (x.t, x.T.from_rotation(x.r), x.T.from_translation(x.v)),
    "transform from_exp_coords": lambda x: x.T.from_exp_coords(2 * x.normal(6)),
    "transform from_dual_quat": lambda x: [
        x.T.from_dual_quat(x.normal(8), scalar_first=first) for first in [False, True]
    ],
    "transform as_components": lambda x: (x.t.as_components(), x.t.rotation, x.t.translation),
    "transform as_exp_coords": lambda x: x.t.as_exp_coords(),
    "transform as_dual_quat": lambda x: (x.t.as_dual_quat(), x.t.as_dual_quat(scalar_first=True)),
    "transform apply": lambda x: (x.t.apply(x.v), x.t.apply(x.v, inverse=True)),
    "transform multiply": lambda x: x.t * x.u,
    # SciPy rounds this exponent to float32, so only those that it holds exactly are compared.
    "transform power": lambda x: [x.t**n for n in [-2.5, -1, 0, 0.375, 1, 4]],
    "transform inv": lambda x: x.t.inv(),
    "transform mean": lambda x: [(x.t**0.5).mean(w) for w in (None, np.atleast_1d(x.weights))],
    "transform concatenate": lambda x: (x.T.concatenate([x.t, x.u]), x.T.concatenate(x.t)),
}


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("name", CALLS)
def test_method(name, shape):
    assert_same(lambda module: CALLS[name](inputs(module, shape)))


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
def test_nearest_rotation_to_a_skewed_matrix(shape):
    assert_same(lambda module: module.Rotation.from_matrix(inputs(module, shape).skewed))


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
@pytest.mark.parametrize("seq", ORDERS)
def test_euler(seq, shape):
    def call(module):
        x = inputs(module, shape)
        built = x.R.from_euler(seq, 4 * x.v), x.R.from_euler(seq, 200 * x.v, degrees=True)
        return built, x.r.as_euler(seq), x.r.as_euler(seq, degrees=True) / 180

    assert_same(call)


@pytest.mark.parametrize("seq", ORDERS)
def test_euler_at_lock(seq):
    middles = [0, 180] if seq[0] == seq[2] else [90, -90]

    def call(module):
        locked = module.Rotation.from_euler(seq, [[20, middle, 50] for middle in middles], True)
        with pytest.warns(UserWarning, match="Gimbal lock detected"):
            return locked.as_euler(seq)

    assert_same(call)


def test_quarter_turns_keep_their_signs_through_matrices():
    angles = np.array(list(itertools.product([-90, 0, 90, 180], repeat=3)))
    exact = scipy_module.Rotation.from_euler("xyz", angles, degrees=True).as_matrix().round()
    assert_same(lambda module: [module.Rotation.from_matrix(m) for m in [exact, *exact]])


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
@pytest.mark.parametrize("order", ["extrinsic", "i"])
@pytest.mark.parametrize("slant", [-2.5, -0.4, 0.7, 2.0])
def test_davenport(slant, order, shape):
    def call(module):
        x = inputs(module, shape)
        slanted = np.array([[2, 0, 0], [0, 1, 0], [np.cos(slant), 0, np.sin(slant)]])
        results = []
        # SciPy takes axes for each rotation only in arrays of two or more dimensions.
        for axes in [x.one.apply(slanted), slanted @ x.s.as_matrix()][: 1 + (len(shape) > 1)]:
            results += [
                x.R.from_davenport(axes[..., :n, :], order, x.v[..., :n]) for n in [1, 2, 3]
            ]
            results += [x.r.as_davenport(axes, order), x.r.as_davenport(axes, order, True) / 180]
        return results

    assert_same(call)


@pytest.mark.parametrize("axis", [0, -1, (0, 2), (), (0, 1, 2)], ids=str)
def test_mean_along_axes(axis):
    def call(module):
        x = inputs(module, (4, 3, 5))
        means = x.r.mean(axis=axis), x.r.mean(x.weights[0], axis), x.t.mean(x.weights, axis)
        return [mean.as_matrix() for mean in means]

    assert_same(call)


@pytest.mark.parametrize("shapes", [((4, 1), (3,)), ((2, 1, 3), (5, 1)), ((0,), (1,))], ids=str)
def test_broadcasting(shapes):
    def call(module):
        x, y = (inputs(module, shape) for shape in shapes)
        return x.r * y.r, x.r.apply(y.v), x.t * y.t, x.t.apply(y.v), x.T.from_components(y.v, x.r)

    assert_same(call)


INDICES = [0, -1, np.int32(2), slice(1, None), slice(None, None, -2), [2, 0, 0], (1, 2), None]
INDICES += [np.array([True, False, True, True]), np.array([[0, 1], [3, 2]])]


@pytest.mark.parametrize("shape", [(4,), (4, 3)], ids=str)
@pytest.mark.parametrize("index", INDICES, ids=str)
def test_indexing(index, shape):
    def call(module):
        x = inputs(module, shape)
        picked = numbers([x.r[index], x.t[index], list(x.r), list(x.t)])
        picked.append(np.array([len(x.r), len(x.t)]))
        if index is not None and not isinstance(index, tuple):
            x.r[index], x.t[index] = x.s[index], x.u[index]
        return picked, x.r, x.t

    assert_same(call)


@pytest.mark.parametrize("axis", "XyZ")
@pytest.mark.parametrize("name", ["T", "O", "I", "C1", "C2", "C7", "C12", "D1", "D3", "D4", "D10"])
def test_groups_have_the_same_order_and_signs(name, axis):
    assert_same(lambda module: module.Rotation.create_group(name, axis))


@pytest.mark.parametrize("shape", SHAPES[:3], ids=str)
def test_reduce(shape):
    def call(module):
        x = inputs(module, shape)
        group, others = x.R.create_group("O"), x.R.random(5, rng=1)
        sides = [(group, None), (None, group), (group, others)]
        return [x.r.reduce(*pair, return_indices=True) for pair in sides], x.r.reduce()

    assert_same(call)


@pytest.mark.parametrize("count", [1, 2, 3, 50])
@pytest.mark.parametrize("seed", range(10))
def test_align_vectors(seed, count):
    rng = np.random.default_rng(seed)
    a, b, weights = rng.normal(size=(count, 3)), rng.normal(size=(count, 3)), rng.random(count)

    def call(module):
        align = module.Rotation.align_vectors
        exact = align(a, b, [*weights[1:], np.inf])
        return align(a, b), align(a, b, weights, count > 1), exact, align(a[0], -a[0])[0]

    # The sensitivity of nearly parallel vectors is in the hundreds, and SciPy's residual cancels.
    assert_same(call, 1e-10)


@pytest.mark.parametrize("count", [2, 3, 40, 3000])
def test_slerp(count):
    def call(module):
        x = inputs(module, (count,))
        times = np.cumsum(x.rng.uniform(0.1, 1, count))
        slerp, between = module.Slerp(times, x.r), x.rng.uniform(times[0], times[-1], 500)
        attributes = slerp.times, slerp.timedelta, slerp.rotations, slerp.rotvecs
        return slerp(between), slerp(between[0]), slerp(times), attributes

    assert_same(call)


@pytest.mark.parametrize("count", [2, 3, 40, 9000])
def test_spline(count):
    def call(module):
        x = inputs(module, (count,))
        times = np.cumsum(x.rng.uniform(0.4, 1, count))
        keys = x.R.from_rotvec(np.cumsum(0.3 * x.v, axis=0)).as_quat() * np.sign(x.q[:, :1])
        spline = module.RotationSpline(times, x.R.from_quat(keys))
        between = x.rng.uniform(times[0] - 0.1, times[-1] + 0.1, 500)
        results = [spline(at, order) for at in (between, between[0], times) for order in range(3)]
        return results, spline.times, spline.rotations

    # SciPy stops iterating at a relative change of 1e-9.
    assert_same(call, 1e-8)


REFUSED = [
    lambda m: m.Rotation.from_quat([np.nan, 0, 0, 1]),
    lambda m: m.Rotation.from_quat(np.ones(4, complex)),
    lambda m: m.Rotation.from_quat("abc"),
    lambda m: m.Rotation.from_matrix(np.full((3, 3), np.nan)),
    lambda m: m.Rotation.from_euler(3, [1]),
    lambda m: m.Rotation.from_euler("xY", [1, 2]),
    lambda m: m.Rotation.from_euler("xx", [1, 2]),
    lambda m: m.Rotation.identity().as_euler("xy"),
    lambda m: m.Rotation.identity().as_davenport(np.eye(3)[:2], "e"),
    lambda m: m.Rotation.identity(-1),
    lambda m: m.Rotation.identity((2, 3)),
    lambda m: m.Rotation.identity(3)[1.0],
    lambda m: m.Rotation.identity(3)[3],
    lambda m: m.Rotation.identity(3)[..., 0],
    lambda m: list(m.Rotation.identity()),
    lambda m: m.Rotation.concatenate([]),
    lambda m: m.Rotation.random(rng=0, random_state=0),
    lambda m: m.Rotation.random(1, "a"),
    lambda m: m.Rotation.from_rotvec([[np.nan, 0, 0]] * 2).mean(),
    lambda m: m.Rotation.align_vectors([[np.nan, 0, 0], [1, 0, 0]], np.eye(3)[:2]),
    lambda m: m.RigidTransform.identity() * 2,
    lambda m: m.Slerp([0, 1], m.Rotation.identity(2))(np.nan),
    lambda m: m.RotationSpline([0, 1], m.Rotation.identity(2))(np.nan),
    lambda m: bool(m.RigidTransform.identity()),
    lambda m: m.RigidTransform.from_components([1, 2, 3], 3),
]


@pytest.mark.parametrize("call", REFUSED)
def test_the_same_exception_types(call):
    with warnings.catch_warnings(action="ignore"), pytest.raises(Exception) as theirs:
        call(scipy_module)
    with pytest.raises(theirs.type):
        call(slerpy)


def test_missing_samples_pass_through_as_nan():
    def call(module):
        R, angles = module.Rotation, np.array([[0.1, 0.2, 0.3], [0.1, np.nan, 0.3]])
        results = []
        for r in [R.from_euler("zyx", angles), R.from_rotvec(angles), R.from_mrp(angles)]:
            for r in [r, r[1], r.inv(), r**0.5]:  # noqa: B020
                results += [r.as_euler("ZXZ"), r.as_euler("xyz"), r.as_rotvec(), r.as_matrix()]
                results += [r.as_mrp(), r.magnitude(), r.apply([1, 2, 3])]
        return results

    assert_same(call)


@pytest.mark.parametrize("name", ["Rotation", "RigidTransform", "Slerp", "RotationSpline"])
def test_every_public_method_exists(name):
    theirs = getattr(scipy_module, name)
    public = {member for member in vars(theirs) if not member.startswith("_") and member.islower()}
    assert public <= set(dir(getattr(slerpy, name)))


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
def test_objects_convert_both_ways(shape):
    ours, theirs = inputs(slerpy, shape), inputs(scipy_module, shape)
    assert isinstance(ours.r.to_scipy(), theirs.R) and isinstance(ours.t.to_scipy(), theirs.T)
    assert np.array_equal(ours.r.to_scipy().as_quat(), ours.r.as_quat())
    assert np.array_equal(ours.R.from_scipy(theirs.r).as_quat(), theirs.r.as_quat())
    assert np.array_equal(ours.t.to_scipy().as_matrix(), ours.t.as_matrix())
    np.testing.assert_allclose(
        ours.T.from_scipy(theirs.t).as_matrix(), ours.t.as_matrix(), 0, 2e-15
    )


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
def test_scipys_objects_serve_as_arguments(shape):
    def call(module):
        x, their = inputs(module, shape), inputs(scipy_module, shape)
        products = x.r * their.s, their.s * x.r, x.t * their.u, their.u * x.t
        joined = x.R.concatenate([their.r, x.s]), x.T.concatenate([x.t, their.u])
        slerp = module.Slerp([0, 1], their.R.random(2, rng=0))
        return products, joined, x.T.from_components(x.v, their.s), slerp(0.3)

    assert_same(call)
    with pytest.raises(TypeError, match="expected a Rotation, not ndarray"):
        slerpy.Slerp([0, 1], np.eye(4)[:2])


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
def test_a_rotation_multiplies_a_transform_as_in_scipy_1_18(shape):
    ours, theirs = inputs(slerpy, shape), inputs(scipy_module, shape)
    turn, pose = theirs.T.from_rotation(theirs.s).as_matrix(), theirs.t.as_matrix()
    np.testing.assert_allclose((ours.s * ours.t).as_matrix(), turn @ pose, rtol=0, atol=1e-14)
    np.testing.assert_allclose((ours.t * ours.s).as_matrix(), pose @ turn, rtol=0, atol=1e-14)


def test_classes_take_a_shape_in_annotations_as_in_scipy_1_18():
    for kind in [slerpy.Rotation, slerpy.RigidTransform]:
        assert get_origin(kind[tuple[int]]) is kind
