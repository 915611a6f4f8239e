"""A pytest plugin that runs SciPy's own tests on Slerpy's classes, ignoring messages' wording."""

import pytest
import scipy.spatial.transform as transform
import slerpy
from scipy._lib import _array_api
from scipy._lib._array_api import xp_capabilities_table

for name in ["Rotation", "RigidTransform", "Slerp", "RotationSpline"]:
    theirs, ours = getattr(transform, name), getattr(slerpy, name)
    # The tests look up which array libraries each class supports and, before 1.18, each method.
    pairs = [(getattr(theirs, member), getattr(ours, member, None)) for member in vars(theirs)]
    for their_member, our_member in [(theirs, ours), *pairs]:
        if callable(their_member) and our_member and their_member in xp_capabilities_table:
            xp_capabilities_table[our_member] = xp_capabilities_table[their_member]
    setattr(transform, name, ours)

# This readies a method for JAX and Dask, which are not run. From 1.18 it copies Python's bytecode.
_array_api.lazy_xp_function = lambda *args, **keywords: None

# Some tests check in passing that these are NumPy arrays. Supplying them lets the rest run.
slerpy.Rotation._quat = property(slerpy.Rotation.as_quat)
slerpy.RigidTransform._matrix = property(slerpy.RigidTransform.as_matrix)


def without_match(expect):
    return lambda *args, match=None, **keywords: expect(*args, **keywords)


pytest.raises = without_match(pytest.raises)
pytest.warns = without_match(pytest.warns)
