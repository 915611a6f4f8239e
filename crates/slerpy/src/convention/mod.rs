//! How programs lay out axes and numbers, and how to carry a rotation from one to another.

mod axis_map;
mod change;
mod conversion;
mod encoding;
mod error;
mod euler_layout;
mod form;
mod matching;
mod presets;
mod program;
mod resolve;
mod route;
mod space;
mod value;

pub use axis_map::AxisMap;
pub use change::{SpaceChange, VectorKind};
pub use conversion::{Conversion, Target};
pub use encoding::{Encoding, MatrixLayout, QuaternionOrder};
pub use error::FormError;
pub use euler_layout::{AngleRange, EulerLayout};
pub use form::Form;
pub use program::{Evidence, OrderNames, Program};
pub use resolve::Convention;
pub use route::{Importer, Route};
pub use space::{Facing, Handedness, LengthUnit, Space};
pub use value::{ValueError, parse_numbers};
