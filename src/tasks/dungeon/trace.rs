//! The trace fields that the dungeon's contract asks for. Cells are `[row, col]`.

use serde::{Serialize, Serializer};

use super::picture::{Picture, Style};
use super::scene::{Dungeon, Orientation};
use crate::engine::Cell;
use crate::tasks::instance::pair;
use crate::tasks::picture::PixelBox;

/// Written as `chest_2`.
#[derive(Clone, Copy)]
struct Id(&'static str, usize);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}_{}", self.0, self.1))
    }
}

#[derive(Serialize)]
struct Entity {
    id: Id,
    object_type: &'static str,
    cell: [usize; 2],
    bbox: PixelBox,
}

#[derive(Serialize)]
struct Room {
    id: Id,
    kind: &'static str,
    /// `[row0, col0, row1, col1]`, far edges exclusive.
    bounds: [usize; 4],
}

#[derive(Serialize)]
struct Edge {
    id: Id,
    /// One room for a dead end, otherwise two.
    rooms: Vec<Id>,
    /// The first and last cell of the corridor, which is straight.
    ends: [[usize; 2]; 2],
}

/// How many chests are in each half of the map.
#[derive(Serialize)]
#[serde(untagged)]
enum SideCounts {
    LeftRight { left: usize, right: usize },
    TopBottom { top: usize, bottom: usize },
}

#[derive(Serialize)]
pub(super) struct Details {
    canvas_profile: &'static str,
    layout_orientation: Orientation,
    side_counts: SideCounts,
    total_chest_count: usize,
    reachable_chest_count: usize,
    player: Entity,
    chests: Vec<Entity>,
    reachable_chest_ids: Vec<Id>,
    blockers: Vec<Entity>,
    blocked_tiles: Vec<[usize; 2]>,
    floor_tiles: Vec<[usize; 2]>,
    rooms: Vec<Room>,
    edges: Vec<Edge>,
    edge_ids: Vec<Id>,
    blocked_edge_ids: Vec<Id>,
    style: Style,
}

pub(super) fn details(dungeon: &Dungeon, reached: &[usize], picture: &Picture) -> Details {
    let Dungeon {
        layout,
        player,
        boulders,
        chests,
    } = dungeon;
    let entity = |id, object_type, cell, bbox| Entity {
        id,
        object_type,
        cell: pair(cell),
        bbox,
    };
    let chest = |at: usize| {
        let cell = chests[at];
        entity(
            Id("chest", at),
            "treasure_chest",
            cell,
            picture.chest_box(cell),
        )
    };
    let blocker = |at: usize| {
        let cell = boulders[at];
        entity(
            Id("boulder", at),
            "boulder",
            cell,
            picture.boulder_box(cell),
        )
    };
    let room = |at: usize| {
        let room = &layout.rooms[at];
        Room {
            id: Id("room", at),
            kind: if room.is_chamber() {
                "chamber"
            } else {
                "junction"
            },
            bounds: [
                room.rows.start,
                room.cols.start,
                room.rows.end,
                room.cols.end,
            ],
        }
    };
    let edge = |at: usize| {
        let corridor = &layout.corridors[at];
        let rooms = [corridor.from].into_iter().chain(corridor.to);
        Edge {
            id: Id("edge", at),
            rooms: rooms.map(|room| Id("room", room)).collect(),
            ends: [0, corridor.cells.len() - 1].map(|end| pair(corridor.cells[end])),
        }
    };
    let edges: Vec<Edge> = (0..layout.corridors.len()).map(edge).collect();
    let edge_under = |cell: &Cell| {
        let at = layout
            .corridors
            .iter()
            .position(|it| it.cells.contains(cell))?;
        Some(edges[at].id)
    };
    let reachable_chest_ids: Vec<Id> = reached.iter().map(|&at| Id("chest", at)).collect();
    Details {
        canvas_profile: layout.profile,
        layout_orientation: layout.orientation,
        side_counts: side_counts(dungeon),
        total_chest_count: chests.len(),
        reachable_chest_count: reachable_chest_ids.len(),
        player: entity(
            Id("player", 0),
            "player",
            *player,
            picture.player_box(*player),
        ),
        chests: (0..chests.len()).map(chest).collect(),
        reachable_chest_ids,
        blockers: (0..boulders.len()).map(blocker).collect(),
        blocked_tiles: boulders.iter().map(|&boulder| pair(boulder)).collect(),
        floor_tiles: layout.floor.cells().map(pair).collect(),
        rooms: (0..layout.rooms.len()).map(room).collect(),
        edge_ids: edges.iter().map(|edge| edge.id).collect(),
        blocked_edge_ids: boulders.iter().filter_map(edge_under).collect(),
        edges,
        style: picture.style,
    }
}

fn side_counts(dungeon: &Dungeon) -> SideCounts {
    let floor = &dungeon.layout.floor;
    let (rows, cols) = (floor.rows(), floor.cols());
    let split = |is_first: &dyn Fn(Cell) -> bool| {
        let first = dungeon
            .chests
            .iter()
            .filter(|&&chest| is_first(chest))
            .count();
        (first, dungeon.chests.len() - first)
    };
    match dungeon.layout.orientation {
        Orientation::LeftRight => {
            let (left, right) = split(&|cell| cell.col < cols / 2);
            SideCounts::LeftRight { left, right }
        }
        Orientation::TopBottom => {
            let (top, bottom) = split(&|cell| cell.row < rows / 2);
            SideCounts::TopBottom { top, bottom }
        }
    }
}
