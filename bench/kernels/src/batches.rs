//! Batches beside the fastest peer.

use harness::{MOVE_BYTES, Number, Operation, Question, Workload, best_time};
use serde_json::{Value, json};
use slerpy::Real;
use slerpy::batch::SimdLevel;

use crate::{Outcome, Peers, entries, row, table};

/// The ratios to the fastest peer that we aim for, in `f32` and `f64`.
fn targets(operation: Operation) -> [f64; 2] {
    match operation {
        Operation::QuatToEuler => [25.0, 9.0],
        Operation::Slerp => [2.5, 2.0],
        Operation::EulerToQuat | Operation::RotvecToQuat | Operation::QuatToRotvec => [2.0, 2.0],
        Operation::MatrixToQuat => [2.0, 1.5],
        Operation::Rotate => [2.0, 1.0],
        Operation::QuatToMatrix | Operation::Multiply => [1.5, 1.0],
    }
}

/// Where memory is the limit, the aim is instead to stay this close to only moving the bytes.
const OVER_MOVING: f64 = 1.1;

/// The best times of one operation, in nanoseconds per element.
struct Race {
    operation: Operation,
    precision: &'static str,
    target: f64,
    ours: f64,
    ours_on_avx2: Option<f64>,
    peer: (String, f64),
    moving: Option<f64>,
}

impl Race {
    /// The two programs take turns, so that a drift in the machine's speed reaches both.
    fn run<T: Real + Number>(
        peers: &Peers,
        operation: Operation,
        target: f64,
        size: usize,
        rounds: usize,
    ) -> Outcome<Self> {
        let kernel = entries::batches::<T>()[operation as usize].kernel;
        let avx2 =
            SimdLevel::available().into_iter().skip(1).find(|level| level.to_string() == "avx2");

        let peer = (String::new(), f64::INFINITY);
        let mut race = Self {
            operation,
            precision: T::NAME,
            target,
            ours: f64::INFINITY,
            ours_on_avx2: None,
            peer,
            moving: None,
        };
        let least = |best: Option<f64>, time: f64| Some(best.map_or(time, |best| best.min(time)));
        // Each round has its own memory, as the peers' has: where pages fall in the cache can change
        // a time by half.
        let works: Vec<_> = (0..rounds).map(|_| Workload::random(operation, size)).collect();
        for mut work in works {
            let mut time = || best_time(size, || work.run(kernel));
            race.ours = race.ours.min(time());
            race.ours_on_avx2 = avx2.and_then(|level| least(race.ours_on_avx2, level.scope(time)));
            for (library, time) in peers.answer::<T>(operation, Question::Time(size))? {
                if library == MOVE_BYTES {
                    race.moving = least(race.moving, time);
                } else if time < race.peer.1 {
                    race.peer = (library, time);
                }
            }
        }
        Ok(race)
    }

    fn cells(&self, memory_bound: bool) -> [String; 8] {
        let ratio = self.peer.1 / self.ours;
        let held = self
            .ours_on_avx2
            .map_or_else(String::new, |time| format!(" ({:.1}x held to AVX2)", self.peer.1 / time));
        let (target, met) = match self.moving {
            Some(moving) if memory_bound => {
                (format!("{:.2} ns", OVER_MOVING * moving), self.ours <= OVER_MOVING * moving)
            }
            _ => (format!("{}x", self.target), ratio >= self.target),
        };
        [
            format!("`{}`", self.operation.name()),
            self.precision.into(),
            format!("{:.2}", self.ours),
            format!("{:.2} {}", self.peer.1, self.peer.0),
            format!("{ratio:.1}x{held}"),
            target,
            (if met { "yes" } else { "**no**" }).into(),
            self.moving.map_or_else(String::new, |time| format!("{time:.2}")),
        ]
    }
}

pub fn cached(peers: &Peers) -> Outcome<Vec<Value>> {
    report(peers, "4,096 elements", 4096, 12, false)
}

pub fn large(peers: &Peers) -> Outcome<Vec<Value>> {
    report(peers, "4 million elements", 4_000_000, 3, true)
}

fn report(
    peers: &Peers,
    title: &str,
    size: usize,
    rounds: usize,
    memory_bound: bool,
) -> Outcome<Vec<Value>> {
    let ours = format!("Slerpy ({})", SimdLevel::current());
    table(
        &format!("{title}, ns each"),
        &["Operation", "Type", &ours, "Fastest peer", "Ratio", "Target", "Met", "Moving the bytes"],
    );
    let mut records = Vec::new();
    for operation in Operation::ALL {
        let [single, double] = targets(operation);
        for race in [
            Race::run::<f32>(peers, operation, single, size, rounds)?,
            Race::run::<f64>(peers, operation, double, size, rounds)?,
        ] {
            row(&race.cells(memory_bound));
            records.push(json!({
                "operation": operation.name(),
                "precision": race.precision,
                "size": size,
                "ours_ns": race.ours,
                "peer": race.peer.0,
                "peer_ns": race.peer.1,
                "ours_avx2_ns": race.ours_on_avx2,
                "move_bytes_ns": race.moving,
            }));
        }
    }
    Ok(records)
}
