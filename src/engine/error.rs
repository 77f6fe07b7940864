//! What can be wrong with an input: a fault and its place, turned into text late.

use std::fmt;

use super::{Cell, Kind, MAX_CELLS, Point, Value};

/// An answer, or the reason why the input was refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An argument, or one entry of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The argument's name.
    pub name: &'static str,
    /// The entry, when the argument is a list.
    pub index: Option<usize>,
}

impl Field {
    /// A whole argument.
    pub const fn named(name: &'static str) -> Self {
        Self { name, index: None }
    }

    /// One entry of a list.
    pub const fn entry(name: &'static str, index: usize) -> Self {
        let index = Some(index);
        Self { name, index }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(out, "{}[{index}]", self.name),
            None => out.write_str(self.name),
        }
    }
}

/// What a tile stands for, where it must match one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The start.
    Start,
    /// The goal.
    Goal,
    /// An entry of a list.
    Other,
}

/// The kinds of bad input. Shapes are `(rows, cols)`.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// A grid of this shape has no cell.
    Empty((usize, usize)),
    /// A grid of this shape has more than [`MAX_CELLS`] cells.
    TooLarge((usize, usize)),
    /// The legend does not cover this cell's value.
    Value(Cell, Value),
    /// The legend lists values of a kind that the grid does not hold.
    LegendKind {
        /// What the grid holds.
        grid: Kind,
        /// Whether the legend lists the open cells, rather than the walls.
        lists_open: bool,
    },
    /// A mask of the first shape was given for a grid of the second.
    MaskShape((usize, usize), (usize, usize)),
    /// A row of text has the first number of cells, and the top one has the second.
    Ragged(usize, usize),
    /// A buffer or a list has the first number of entries, and the second are needed.
    Short(usize, usize),
    /// One grid of a batch has the first number of entries, and every grid must have the second.
    Uneven(usize, usize),
    /// Some cell of a matrix of this shape lies outside its bytes.
    Unbacked((usize, usize)),
    /// A coordinate is fractional, or beyond 64 bits.
    Coordinate(Value),
    /// The point lies outside a grid of this shape.
    Outside(Point, (usize, usize)),
    /// A cut joins these two cells, which are not neighbours.
    NoNeighbours(Cell, Cell),
    /// This link or cut has no reverse, and the question needs two-way moves.
    OneWay,
    /// A tile was given where no values are kept.
    NoValues,
    /// A tile names values of a kind that the grid does not hold. It holds this kind.
    TileKind(Kind),
    /// No cell holds the tile of these values.
    NoMatch(Role, String),
    /// These cells hold the tile of these values, and perhaps more.
    ManyMatches(Role, String, [Cell; 2]),
    /// The cell is part of two doors.
    SharedDoor(Cell),
    /// A level has no target and no goal.
    NothingToWin,
    /// An answer needs more than this many states.
    TooComplex(u64),
    /// A direction is not from 0 to 3.
    Direction(Value),
    /// Costs of the first shape were given for a grid of the second.
    CostShape((usize, usize), (usize, usize)),
    /// This open cell's cost is not finite and above 0.
    Cost(Cell, f64),
    /// What a cost is multiplied by is not finite and above 0.
    Factor(f64),
    /// The cost that a start begins at is not finite.
    StartCost(f64),
    /// The first number of costs were given for the second number of starts.
    StartCosts(usize, usize),
    /// A way costs more than a float can hold.
    CostOverflow,
    /// One grid of a batch has the first shape, and every grid must have the second.
    UnevenShape((usize, usize), (usize, usize)),
    /// The start is a door.
    StartOnDoor(Cell),
    /// The start is a wall.
    StartOnWall(Cell),
    /// The start is under a blocker or a solid target.
    StartOnBlocker(Cell),
    /// The start is under a box.
    StartOnBox(Cell),
    /// A box is on a wall or a blocker.
    BoxOnWall(Cell),
    /// Two boxes are on this cell.
    BoxTwice(Cell),
    /// There is nothing to push.
    NoBox,
    /// With its feet in this cell, the body overlaps something that is closed or deadly.
    BodyDoesNotFit(Cell),
    /// From this cell the player can never stand or hold on.
    FallsToDeath(Cell),
    /// A jump's length is not above 0 and within these limits.
    Length(f64, [f64; 2]),
    /// The moves have a jump, and diagonals or joined edges too.
    JumpWithWalking,
    /// The moves have a jump, and this cut makes no link forced.
    CutWithJump,
    /// The moves have a jump, and the question is about steps.
    NoSteps,
    /// The moves have step rules, and diagonals or a jump too.
    StepsWithOthers,
    /// The moves have step rules, and the question has no player who starts somewhere and goes on.
    NoStepRules,
    /// A grid of this shape has more than [`MAX_CELLS`] states in so many modes.
    TooManyModes((usize, usize), usize),
    /// A visit is a wall.
    VisitOnWall(Cell),
    /// There is nothing to cover.
    NoOpenCell,
    /// The fraction is not in 0..=1.
    Fraction(f64),
}

/// A refused input. It is boxed so that results stay as small as their answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<(Field, Fault, Option<Field>)>);

impl Error {
    /// `fault`, found in `field`.
    #[cold]
    pub fn new(field: Field, fault: Fault) -> Self {
        Self(Box::new((field, fault, None)))
    }

    /// Where the fault is.
    pub fn field(&self) -> Field {
        self.0.0
    }

    /// What the fault is.
    pub fn fault(&self) -> &Fault {
        &self.0.1
    }

    /// The same error for a caller that knows the argument as `name`.
    pub fn renamed(mut self, name: &'static str) -> Self {
        self.0.0.name = name;
        self
    }

    /// The same fault, found in `field`.
    pub(super) fn at(mut self, field: Field) -> Self {
        self.0.0 = field;
        self
    }

    /// The same error, whose field is a part of `outer`.
    pub(super) fn within(mut self, outer: Field) -> Self {
        self.0.2 = Some(outer);
        self
    }

    /// A name for the kind of fault that is stable across releases.
    pub fn code(&self) -> &'static str {
        match self.fault() {
            Fault::Empty(_) => "empty_grid",
            Fault::TooLarge(_) => "too_large",
            Fault::Value(..) => "bad_value",
            Fault::LegendKind { .. } | Fault::TileKind(_) => "bad_legend",
            Fault::MaskShape(..) | Fault::Short(..) | Fault::Unbacked(_) => "bad_shape",
            Fault::Uneven(..) => "bad_batch",
            Fault::NoNeighbours(..) | Fault::OneWay => "bad_option",
            Fault::Length(..) | Fault::JumpWithWalking | Fault::CutWithJump | Fault::NoSteps => {
                "bad_option"
            }
            Fault::BodyDoesNotFit(_) | Fault::FallsToDeath(_) => "blocked_start",
            Fault::NoValues => "bad_cell",
            Fault::NoMatch(Role::Start, _) => "no_start",
            Fault::NoMatch(Role::Goal, _) | Fault::NothingToWin => "no_goal",
            Fault::NoMatch(Role::Other, _) => "no_match",
            Fault::ManyMatches(Role::Start, ..) => "many_starts",
            Fault::ManyMatches(Role::Goal, ..) => "many_goals",
            Fault::ManyMatches(Role::Other, ..) => "many_matches",
            Fault::SharedDoor(_) => "bad_lock",
            Fault::TooComplex(_) => "too_complex",
            Fault::CostShape(..) | Fault::StartCosts(..) => "bad_shape",
            Fault::Cost(..) | Fault::Factor(_) | Fault::StartCost(_) | Fault::CostOverflow => {
                "bad_cost"
            }
            Fault::UnevenShape(..) => "bad_batch",
            Fault::Direction(_) => "bad_direction",
            Fault::Ragged(..) => "ragged_rows",
            Fault::Coordinate(Value::Whole(_)) | Fault::Outside(..) => "outside_grid",
            Fault::Coordinate(_) => "bad_cell",
            Fault::StartOnWall(_) | Fault::StartOnBlocker(_) | Fault::StartOnDoor(_) => {
                "blocked_start"
            }
            Fault::StartOnBox(_) => "blocked_start",
            Fault::BoxOnWall(_) | Fault::BoxTwice(_) => "bad_box",
            Fault::NoBox => "no_box",
            Fault::StepsWithOthers | Fault::NoStepRules => "bad_option",
            Fault::TooManyModes(..) => "too_large",
            Fault::VisitOnWall(_) => "visit_on_wall",
            Fault::NoOpenCell => "no_open_cell",
            Fault::Fraction(_) => "bad_fraction",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AXES: &str = "cells are (row, col)";
        if let Some(outer) = self.0.2 {
            write!(out, "{outer}.")?;
        }
        write!(out, "{} ", self.field())?;
        match self.fault() {
            Fault::Empty(shape) => write!(out, "has shape {shape:?}; it needs at least one cell"),
            Fault::TooLarge(shape) => {
                write!(out, "has shape {shape:?}; the limit is {MAX_CELLS} cells")
            }
            Fault::Value(cell, value) => {
                let rule = match value {
                    Value::Whole(_) => "by default 1 is open and 0 is a wall",
                    _ if value.is_line_end() => "a line end cannot stand in a row",
                    Value::Symbol(_) => "by default '.' is open and '#' is a wall",
                    Value::Fractional(_) => "make every cell a whole number",
                };
                write!(out, "cell {cell} is {value}; {rule}")
            }
            Fault::LegendKind { grid, .. } => out.write_str(match grid {
                Kind::Numbers => "must list numbers for a numeric grid, such as [0, 2]",
                Kind::Characters => "must list single characters for a text grid, such as \".S\"",
                Kind::Words => "must list words for a grid of words, such as [\"empty\"]",
            }),
            Fault::MaskShape(mask, grid) => {
                write!(
                    out,
                    "is a mask of shape {mask:?}, but the grid's is {grid:?}"
                )
            }
            Fault::Ragged(len, cols) => write!(out, "has {len} cells, but row 0 has {cols}"),
            Fault::Short(len, needed) => write!(out, "has {len} entries, but needs {needed}"),
            Fault::Uneven(len, all) => {
                write!(out, "has {len} entries, but every grid must have {all}")
            }
            Fault::NoNeighbours(from, to) => write!(
                out,
                "goes from {from} to {to}, which are not neighbours; {AXES}"
            ),
            Fault::Unbacked(shape) => write!(out, "has too few bytes for its shape {shape:?}"),
            Fault::Coordinate(value @ Value::Whole(_)) => {
                write!(out, "has the coordinate {value}, which is outside any grid")
            }
            Fault::Coordinate(value) => {
                write!(out, "has the coordinate {value}; it must be a whole number")
            }
            Fault::Outside([row, col], shape) => {
                write!(
                    out,
                    "({row}, {col}) is outside the grid of shape {shape:?}; "
                )?;
                if *row < 0 || *col < 0 {
                    write!(out, "{AXES}, and negative values do not wrap")
                } else {
                    write!(out, "{AXES}, counted from 0")
                }
            }
            Fault::StartOnBlocker(cell) => {
                write!(out, "{cell} is on a blocker or a solid target; {AXES}")
            }
            Fault::StartOnWall(cell) | Fault::VisitOnWall(cell) => {
                write!(out, "{cell} is on a wall; {AXES}")
            }
            Fault::OneWay => out.write_str("holds in one direction only, and this question needs two-way moves; list its reverse too"),
            Fault::NoValues => out.write_str("is a tile, but a packed grid keeps no values to look for it in"),
            Fault::TileKind(grid) => out.write_str(match grid {
                Kind::Numbers => "is a tile of text, but the grid holds numbers",
                Kind::Characters => "is a tile of numbers or words, but the grid holds single characters; give each apart",
                Kind::Words => "is a tile of numbers, but the grid holds words",
            }),
            Fault::NoMatch(_, tile) => write!(out, "is the tile {tile}, which no cell holds"),
            Fault::ManyMatches(_, tile, [first, second]) => write!(out, "is the tile {tile}, which must be one cell, but both {first} and {second} hold it"),
            Fault::SharedDoor(cell) => write!(out, "has the door cell {cell}, which is part of a door already"),
            Fault::NothingToWin => out.write_str("has no cell and there is no goal, so there is nothing to win"),
            Fault::TooComplex(limit) => write!(out, "is too complex to solve within {limit} states"),
            Fault::Direction(value) => write!(out, "is {value}; it must be 0 (up), 1 (left), 2 (right) or 3 (down)"),
            Fault::CostShape(costs, grid) => write!(out, "has shape {costs:?}, but the grid's is {grid:?}"),
            Fault::Cost(cell, cost) => write!(out, "of the open cell {cell} is {}; it must be finite and above 0", Value::Fractional(*cost)),
            Fault::Factor(factor) => write!(out, "is {}; it must be finite and above 0", Value::Fractional(*factor)),
            Fault::StartCost(cost) => write!(out, "is {}; it must be finite", Value::Fractional(*cost)),
            Fault::StartCosts(costs, starts) => write!(out, "has {costs} entries for {starts} starts; give one for each"),
            Fault::CostOverflow => out.write_str("adds up to more than a float can hold; scale it down"),
            Fault::UnevenShape(shape, all) => write!(out, "has shape {shape:?}, but every grid must have {all:?}"),
            Fault::StartOnDoor(cell) => write!(out, "{cell} is on a door; {AXES}"),
            Fault::StartOnBox(cell) => write!(out, "{cell} is on a box; {AXES}"),
            Fault::BoxOnWall(cell) => write!(out, "has a box at {cell}, which is a wall or a blocker; the cell under a box must be open"),
            Fault::BoxTwice(cell) => write!(out, "has two boxes at {cell}"),
            Fault::NoBox => out.write_str("has no cell, so there is nothing to push"),
            Fault::BodyDoesNotFit(cell) => write!(out, "{cell} has no room for the body, which would overlap a wall, a door, something deadly or the map's edge; the start is the cell of the feet"),
            Fault::FallsToDeath(cell) => write!(out, "{cell} is in mid-air, from where the player can only fall to their death"),
            Fault::Length(length, [0.0, most]) => write!(out, "is {length}; it must be above 0 and at most {most} tiles"),
            Fault::Length(length, [least, most]) => write!(out, "is {length}; it must be from {least} to {most} tiles"),
            Fault::JumpWithWalking => out.write_str("cannot be combined with diagonal steps or joined edges"),
            Fault::CutWithJump => out.write_str("is a thin wall or a one-way step, which a jump does not model; use a wall or a platform"),
            Fault::NoSteps => out.write_str("has a jump, which has no steps to count; only solve, region, region_size and reachable take one"),
            Fault::StepsWithOthers => out.write_str("replace the usual neighbours, so they cannot be combined with connectivity=8 or a jump; write a Step for each move"),
            Fault::NoStepRules => out.write_str("has step rules, which this call does not take; region, reachable, solve and the calls for distances, paths and costs do"),
            Fault::TooManyModes(shape, modes) => write!(out, "has shape {shape:?}, and the steps have {modes} modes; the limit is {MAX_CELLS} for cells times modes"),
            Fault::NoOpenCell => write!(out, "has no open cell, so there is nothing to cover"),
            Fault::Fraction(value) => write!(out, "is {value:?}; it must be from 0 to 1"),
        }
    }
}

impl std::error::Error for Error {}

/// Refuses a buffer or a list of `len` entries where more are `needed`.
#[inline(always)]
pub(super) fn check_len(name: &'static str, len: usize, needed: usize) -> Result<()> {
    if len < needed {
        return Err(Error::new(Field::named(name), Fault::Short(len, needed)));
    }
    Ok(())
}
