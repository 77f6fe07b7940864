//! Jumping: a body that is seen from the side, under gravity.
//!
//! The body's left edge moves in 32nds of a tile, and the top of a jump lies on an eighth. Its
//! height in between hardly matters, because what it overlaps changes only twice in each row: when
//! the feet cross a line of the grid, and when the head does. So the feet are in one of two *bands*
//! of a row, and a flight is a series of slides, one in each band that it passes:
//!
//! ```text
//! row 4  -------------
//!          band 8       the head is still in row 3
//!        - - - - - - -
//!          band 9       the whole body is in row 4; at the bottom line it may stand
//! row 5  -------------
//! ```
//!
//! A slide may go either way, as far as the parabola allows in the time that it spends in the band.
//! So the places that a player can be in are spans, and a search moves whole spans at a time.
//!
//! - [`physics`] turns a [`Jump`] into those distances, and [`scenery`] finds its tiles on a grid.
//! - [`terrain`] lists where the body fits, stands and falls, and [`zones`] what it overlaps.
//! - [`flight`] follows every jump and fall from one place, until each lands or meets something.
//! - [`course`] joins flights into a search of the level.

mod course;
mod flight;
mod jump;
mod physics;
mod scenery;
mod span;
mod terrain;
mod zones;

pub use course::{Course, Ending, GOAL, Origin};
pub use flight::{Flight, Leg, Motion, Pose, State};
pub use scenery::Scenery;
pub use span::Span;
pub use terrain::Terrain;
pub use zones::Zones;

pub use jump::{Area, Jump};
