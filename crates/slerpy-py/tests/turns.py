"""Rotations about one axis, whose expected values are plain to see."""

import numpy as np
from slerpy import Rotation


def about_z(*degrees):
    return Rotation.from_euler("z", np.array(degrees)[:, None], degrees=True)


def yaw(rotations):
    return rotations.as_rotvec(degrees=True)[..., 2]
