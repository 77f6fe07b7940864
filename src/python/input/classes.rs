//! The classes that calls take as arguments. Their methods, which read arguments, are in `values`.

use pyo3::prelude::*;

use crate::engine::{self, Grid};

/// A grid that is validated and packed once, for asking many questions. It is immutable.
///
/// >>> grid = ga.Grid([[0, 0], [2, 0]], walls=[2])
/// >>> grid
/// Grid(shape=(2, 2), open=3)
/// >>> ga.region_size(grid, (0, 0))
/// 3
#[pyclass(name = "Grid", module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PackedGrid(pub Grid);

/// How a player moves: diagonals, joined edges, stairs, ledges and thin walls. It is immutable,
/// and serves any number of calls and grids.
///
/// `open_sides` is how many of the two cells beside a diagonal step must be open. `wrap` is
/// "horizontal", "vertical" or "both". `links` are extra steps and `cuts` forbidden ones: lists of
/// `(from_cell, to_cell)`, each of which holds in that direction only. With `jump`, a `Jump`, the
/// level is seen from the side. `steps`, a list of `Step`, replace the usual neighbours, and then
/// `reached_in` lists the modes in which a cell counts as reached; by default all do.
///
/// >>> ledge = ga.Moves(cuts=[((0, 1), (0, 0))])
/// >>> [ga.region_size(["..."], start, moves=ledge) for start in [(0, 0), (0, 2)]]
/// [3, 2]
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Moves(pub engine::Moves);

/// A player who is seen from the side, for `Moves(jump=...)`. It is immutable. Lengths are in tiles.
///
/// `height` (0.125 to 32) is the top of a full jump, and `distance` (up to 64) how far it carries on
/// the flat. `body` is the player's width and height, each up to 8. `air_jumps` (0 to 8) is 1 for a
/// double jump.
///
/// `ladders`, `platforms` and `deadly` are each a `Tile`, a bool mask or a list of cells. A ladder is
/// climbed and jumped from, and is open even on a wall. A platform holds only from above, and with
/// `drop_through=True` the player can drop through it. A deadly cell kills a body that overlaps it.
/// A value past its limits raises `GridError` with the code `bad_option`.
///
/// >>> level = ["S....C",
/// ...          "#....#"]
/// >>> def crosses(jump):
/// ...     moves = ga.Moves(jump=jump)
/// ...     return ga.solve(["......", *level], ga.Tile("S"), ga.Tile("C"), walls="#", moves=moves).winnable
/// >>> crosses(ga.Jump(height=1, distance=2)), crosses(ga.Jump(height=1, distance=4))
/// (False, True)
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Jump(pub engine::Jump);

/// One of a game's own moves, for `Moves(steps=...)`. It is immutable.
///
/// The step goes `offset`, `(down, right)`, costs one, and must end on an open cell. `when` and
/// `unless` map offsets from the cell that is left to a `Tile`, a bool mask or "open": all of `when`
/// must match, and none of `unless`. A cell outside the grid matches nothing. `mode` is the player's
/// state before and after, such as a heading; the player starts in mode 0.
///
/// Raises `GridError` (`bad_option`) for an offset beyond 127 either way, or a mode beyond 0 to 255.
///
/// >>> climb = ga.Step((-1, 0), when={(0, 0): ga.Tile("H")})
/// >>> ga.region_size([".", ".", "H"], (2, 0), walls="#", moves=ga.Moves(steps=[climb]))
/// 2
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Step(pub engine::Step);

/// The cells that hold any of `values`, in row-major order. It stands wherever a cell or a list of
/// cells does. As a goal it means any of them, and as any other one cell it must match exactly one.
///
/// >>> ga.reachable(["S.C#C"], ga.Tile("S"), ga.Tile("C"), walls="#").reached
/// (0,)
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Tile(pub engine::Tile);

/// Keys, and the doors that they open. It is immutable.
///
/// Standing on a key picks it up. A door is a cell, or a list of cells that open together. With
/// `spent=True` opening a door uses up a key, and the door stays open.
///
/// >>> ga.Lock(keys=[(0, 1)], doors=[(0, 2), [(1, 4), (2, 4)]], spent=True)
/// Lock(keys=[(0, 1)], doors=[(0, 2), [(1, 4), (2, 4)]], spent=True)
#[pyclass(module = "gridaudit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Lock(pub engine::Lock);
