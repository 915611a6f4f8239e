"""Timestamps in every shape that NumPy, pandas and polars give them."""

import pickle
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import polars as pl
import pytest
import slerpy
from numpy.testing import assert_allclose, assert_array_equal
from slerpy import Interpolator, Motion, RotationSpline, Slerp
from turns import about_z, yaw

START = 1403715524907143168
STAMPS = np.array([START, START + 10])


@pytest.mark.parametrize(
    "spell",
    [
        lambda stamps: stamps,
        lambda stamps: stamps.tolist(),
        lambda stamps: stamps.astype("u8"),
        lambda stamps: stamps.view("M8[ns]"),
        lambda stamps: stamps.view("m8[ns]"),
        lambda stamps: pd.Series(pd.to_datetime(stamps, utc=True).tz_convert("Asia/Tokyo")),
        lambda stamps: list(pd.to_datetime(stamps, utc=True).tz_convert("Asia/Tokyo")),
        lambda stamps: pd.Series(stamps, dtype="timestamp[ns, Asia/Tokyo][pyarrow]"),
        lambda stamps: pd.Series(stamps, dtype="Int64"),
        lambda stamps: pl.Series(stamps),
    ],
)
def test_stamps_are_exact(spell):
    keys, at = about_z(0, 100), spell(START + np.array([1, 7]))
    curve = Interpolator(spell(STAMPS), keys, time_unit="ns")
    assert_allclose(yaw(curve(at)), [10, 70])
    assert_allclose(yaw(curve(at[1])), 70)
    assert_allclose(curve.angular_velocity(at)[:, 2], np.radians(100) / 1e-8)
    assert_allclose(yaw(slerpy.resample(spell(STAMPS), keys, at, time_unit="ns")), [10, 70])


def test_rates_are_per_second_or_per_tick():
    keys = about_z(0, 10, 40)
    by_seconds = Interpolator([0.0, 1.0, 2.0], keys, "spline")
    for start in [0, START]:
        times = start + np.array([0, 1000, 2000])
        for unit, rate in [("ms", 1), (None, 1e-3)]:
            curve = Interpolator(times, keys, "spline", time_unit=unit)
            assert_allclose(
                curve.angular_velocity(start + 500), by_seconds.angular_velocity(0.5) * rate
            )
            expected = by_seconds.angular_acceleration(0.5) * rate**2
            assert_allclose(curve.angular_acceleration(start + 500), expected)


def test_times_that_would_be_misread_are_refused():
    keys, dates = about_z(0, 100), STAMPS.view("M8[ns]")
    for call, cause in [
        (lambda: Interpolator(STAMPS, keys)(float(START)), "give integers"),
        (lambda: Interpolator(dates, keys)(START), "datetime64"),
        (lambda: Interpolator(np.array(["NaT", "2020"], "M8[s]"), keys), "row 0.*NaT"),
        (lambda: Interpolator(np.array(["2020", "2400"], "M8[s]"), keys), "row 1.*64 bits"),
        (lambda: slerpy.resample(STAMPS, keys, STAMPS), "time_unit"),
        (lambda: slerpy.resample([0.0, 1e18], keys, [0.5]), "row 1.*time_unit"),
        (lambda: slerpy.resample([0, 1], keys, pl.Series([0, None]), time_unit="ns"), "row 1.*NaN"),
        (lambda: Interpolator(np.ma.masked_equal([0, 9], 9), keys), "row 1.*masked"),
        (lambda: Slerp(dates, keys), "Interpolator"),
        (lambda: slerpy.resample(STAMPS, keys, STAMPS, time_unit="ms"), "292 years"),
        (lambda: slerpy.resample([1.0, 0.0], keys, [0.5]), "row 1: time runs backward"),
        (lambda: Interpolator([0, 1], keys, "euler"), "seq"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_resample_takes_logs_as_they_are():
    log = about_z(0, np.nan, 5, 20, 30, 40)
    times, at = [0.0, 0.1, 0.2, 0.2, 0.3, 5.0], [0.25, -1.0, 0.1, 2.0, 0.25, 5.0]
    found = slerpy.resample(times, log, at, max_gap=1)
    assert_allclose(yaw(found), [25, np.nan, 10, np.nan, 25, 40])
    assert_allclose(yaw(slerpy.resample(times, log, 0.25, max_gap=1)), 25.0, strict=True)
    for unknown in [[], [9.0], [2.0]]:
        nothing = slerpy.resample(times, log, unknown, max_gap=1)
        assert_array_equal(nothing.magnitude(), [np.nan] * len(unknown))


@pytest.mark.parametrize("kind", [Slerp, RotationSpline])
def test_scipys_interpolators_keep_nanoseconds(kind):
    # The first stamp is 68 from the nearest float, and the last 108.
    stamps = START + np.array([68, 1428])
    curve = pickle.loads(pickle.dumps(kind(stamps, about_z(0, 136))))
    assert_allclose(yaw(curve(stamps[0] + [10, 700])), [1, 70])
    assert_allclose(yaw(curve(stamps.astype(float))), [0, 136])
    assert_array_equal(curve.times, stamps.astype(float))
    with pytest.raises(ValueError, match="outside"):
        Slerp(stamps, about_z(0, 136))(stamps[0] - 1)


def test_floats_in_another_unit_are_not_rounded_again():
    for unit, times, nanoseconds in [
        ("ns", [float(START), START + 256.0], [START, START + 256]),
        ("us", [1403715524907143.0, 1403715524907143.25], [START - 168, START + 82]),
        ("ms", [-0.5, 1403715524907.0], [-500_000, START - 143168]),
    ]:
        assert Motion(about_z(0, 1), times=times, time_unit=unit)[0].stamps.tolist() == nanoseconds


def test_pythons_own_dates_and_durations():
    noon, second = datetime(2024, 1, 1, 12, tzinfo=UTC), timedelta(seconds=1)
    in_tokyo = datetime(2024, 1, 1, 21, 0, 1, tzinfo=timezone(timedelta(hours=9)))
    column = pl.Series([noon, noon + 4 * second]).dt.convert_time_zone("Asia/Tokyo")
    assert_allclose(yaw(Interpolator(column, about_z(0, 100))(in_tokyo)), 25)
    assert_allclose(yaw(Interpolator([0 * second, 4 * second], about_z(0, 100))(second)), 25)


@pytest.mark.parametrize("library", [pd, pl])
def test_a_wall_clock_is_not_taken_for_utc(library):
    keys, local = about_z(0, 100), library.Series(np.array(["2024-01-01", "2024-01-03"], "M8[ns]"))
    zoned = (local.dt.tz_localize if library is pd else local.dt.replace_time_zone)("Asia/Tokyo")
    curve = pickle.loads(pickle.dumps(Interpolator(zoned, keys)))
    for call in [lambda: curve(local), lambda: slerpy.resample(local, keys, zoned[0])]:
        with pytest.raises(ValueError, match="no time zone"):
            call()
    assert_allclose(yaw(curve(curve.times)), [0, 100])
