//! Putting the player, the boulders and the chests into a layout.
//!
//! The player and the boulders are placed without knowing the answer, and only in ways that leave
//! room for any answer. The chests come last, so counting or locating things tells little.

use super::layout::{Layout, Orientation, Profile, Room};
use crate::engine::{Cell, Connectivity, Grid};
use crate::tasks::random::Random;

/// Chambers needed on each side of the boulders, not counting the player's own.
const MIN_CHAMBERS_PER_SIDE: usize = 4;
const MAX_CHESTS_PER_CHAMBER: usize = 2;
const BLOCKADES_PER_LAYOUT: usize = 60;

pub(super) struct Boulder {
    pub corridor: usize,
    pub cell: Cell,
}

pub(super) struct Chest {
    pub cell: Cell,
    /// What the engine found on the finished scene.
    pub reachable: bool,
}

pub(super) struct Dungeon {
    pub layout: Layout,
    pub player: Cell,
    /// In row-major order, as are the chests.
    pub boulders: Vec<Boulder>,
    pub chests: Vec<Chest>,
}

/// What a dungeon must be like.
pub(super) struct Plan {
    pub profile: &'static Profile,
    pub orientation: Orientation,
    pub boulders: usize,
    pub chests: usize,
    pub answer: usize,
}

impl Dungeon {
    /// One try at a dungeon.
    pub fn new(plan: &Plan, random: &mut Random) -> Option<Self> {
        let layout = Layout::new(plan.profile, plan.orientation, random);
        let mut order: Vec<usize> = (0..layout.corridors.len()).collect();
        let blockade = (0..BLOCKADES_PER_LAYOUT).find_map(|_| {
            random.shuffle(&mut order);
            Blockade::new(&layout, &order[..plan.boulders], random)
        })?;
        let boulder = |&corridor: &usize| {
            let cell = *random.pick(&layout.corridors[corridor].cells);
            Boulder { corridor, cell }
        };
        let mut boulders: Vec<Boulder> = order[..plan.boulders].iter().map(boulder).collect();
        boulders.sort_unstable_by_key(|boulder| boulder.cell);
        let home: Vec<Cell> = layout.rooms[blockade.home].cells().collect();
        let player = *random.pick(&home);

        let mut cells = Vec::with_capacity(plan.chests);
        place_chests(&layout, blockade.open, plan.answer, &mut cells, random)?;
        place_chests(
            &layout,
            blockade.shut,
            plan.chests - plan.answer,
            &mut cells,
            random,
        )?;
        cells.sort_unstable();

        let chests = measure(&layout.floor, player, &boulders, &cells)?;
        let answer = chests.iter().filter(|chest| chest.reachable).count();
        (answer == plan.answer).then_some(Self {
            layout,
            player,
            boulders,
            chests,
        })
    }
}

/// A set of rooms, one bit each.
#[derive(Clone, Copy)]
struct Rooms(u32);

impl Rooms {
    fn iter(self) -> impl Iterator<Item = usize> {
        let nonempty = |bits: u32| (bits != 0).then_some(bits);
        std::iter::successors(nonempty(self.0), move |bits| nonempty(bits & (bits - 1)))
            .map(|bits| bits.trailing_zeros() as usize)
    }

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// The player's chamber, and how the boulders divide the other chambers.
struct Blockade {
    home: usize,
    open: Rooms,
    shut: Rooms,
}

impl Blockade {
    /// A home from which the `blocked` corridors make a fair puzzle, if a random one does.
    fn new(layout: &Layout, blocked: &[usize], random: &mut Random) -> Option<Self> {
        let rooms = &layout.rooms;
        let blocked = blocked
            .iter()
            .fold(0u32, |set, corridor| set | 1 << corridor);
        let mut neighbours = [0u32; 32];
        for (at, corridor) in layout.corridors.iter().enumerate() {
            if let (Some(to), 0) = (corridor.to, blocked >> at & 1) {
                neighbours[corridor.from] |= 1 << to;
                neighbours[to] |= 1 << corridor.from;
            }
        }
        let is_chamber = |room: &usize| rooms[*room].is_chamber();
        let chambers = Rooms(
            (0..rooms.len())
                .filter(is_chamber)
                .fold(0, |set, at| set | 1 << at),
        );
        let first = chambers.iter().nth(random.below(chambers.len()))?;
        let (mut reached, mut newest) = (0, 1 << first);
        while newest != 0 {
            reached |= newest;
            newest = Rooms(newest)
                .iter()
                .fold(0, |set, room| set | neighbours[room])
                & !reached;
        }

        let (inside, shut) = (Rooms(chambers.0 & reached), Rooms(chambers.0 & !reached));
        if inside.len() <= MIN_CHAMBERS_PER_SIDE || shut.len() < MIN_CHAMBERS_PER_SIDE {
            return None;
        }
        let home = inside.iter().nth(random.below(inside.len()))?;
        let blockade = Self {
            home,
            open: Rooms(inside.0 & !(1 << home)),
            shut,
        };
        blockade.sides_look_alike(rooms).then_some(blockade)
    }

    /// Whether open chambers are about as far from the player as shut ones, and mingled with them.
    /// Otherwise chests near the player, or near each other, would give the answer away.
    fn sides_look_alike(&self, rooms: &[Room]) -> bool {
        let home = rooms[self.home].centre();
        let differ_by_under = |cells: usize, measure: &dyn Fn(Cell) -> usize| {
            let sum = |side: Rooms| {
                side.iter()
                    .map(|at| measure(rooms[at].centre()))
                    .sum::<usize>()
            };
            let (open, shut) = (self.open.len(), self.shut.len());
            (sum(self.open) * shut).abs_diff(sum(self.shut) * open) < cells * open * shut
        };
        differ_by_under(2, &|cell| steps_apart(cell, home))
            && differ_by_under(6, &|cell| cell.row)
            && differ_by_under(6, &|cell| cell.col)
    }
}

fn steps_apart(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col)
}

/// Adds `count` chests in `chambers`, clear of the doorways and of each other.
fn place_chests(
    layout: &Layout,
    chambers: Rooms,
    count: usize,
    chests: &mut Vec<Cell>,
    random: &mut Random,
) -> Option<()> {
    let mut places: Vec<usize> = chambers
        .iter()
        .flat_map(|at| [at; MAX_CHESTS_PER_CHAMBER])
        .collect();
    random.shuffle(&mut places);
    let wanted = chests.len() + count;
    let mut places = places.into_iter();
    while chests.len() < wanted {
        let room = &layout.rooms[places.next()?];
        let is_clear = |&cell: &Cell| {
            let touches = |chest: &Cell| {
                chest.row.abs_diff(cell.row) <= 1 && chest.col.abs_diff(cell.col) <= 1
            };
            !is_doorway(&layout.floor, room, cell) && !chests.iter().any(touches)
        };
        let clear: Vec<Cell> = room.cells().filter(is_clear).collect();
        chests.extend(random.choose(&clear));
    }
    Some(())
}

fn is_doorway(floor: &Grid, room: &Room, cell: Cell) -> bool {
    let is_outside = |side: &Cell| !room.rows.contains(&side.row) || !room.cols.contains(&side.col);
    sides(cell)
        .into_iter()
        .filter(is_outside)
        .any(|side| floor.is_open(side))
}

/// The four neighbours of a floor cell, which is never on the map's edge.
fn sides(Cell { row, col }: Cell) -> [Cell; 4] {
    [
        (row - 1, col),
        (row, col - 1),
        (row, col + 1),
        (row + 1, col),
    ]
    .map(|(r, c)| Cell::new(r, c))
}

/// Asks the engine which chests are reachable, unless that depends on whether chests are solid.
fn measure(
    floor: &Grid,
    player: Cell,
    boulders: &[Boulder],
    chests: &[Cell],
) -> Option<Vec<Chest>> {
    let mut open = floor.clone();
    boulders
        .iter()
        .for_each(|boulder| open.set(boulder.cell, false));
    let walking_over = open.region(player, Connectivity::Four);
    chests.iter().for_each(|&chest| open.set(chest, false));
    let walking_round = open.region(player, Connectivity::Four);
    let chest = |&cell: &Cell| {
        let reachable = walking_over.is_open(cell);
        let touched = sides(cell)
            .into_iter()
            .any(|side| walking_round.is_open(side));
        (reachable == touched).then_some(Chest { cell, reachable })
    };
    chests.iter().map(chest).collect()
}
