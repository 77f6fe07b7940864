//! Which room each node lies in.

use crate::engine::graph::{Adjacency, Graph, Node, Rooms, strong_components};
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::item_graph::Ways;
use crate::engine::{Cell, Grid, List};

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a level has only one or two")]
pub enum Partition {
    /// The kernels label the cells of a grid with so many columns.
    Cells(Rooms, Node),
    Listed(List<Node>),
}

impl Partition {
    /// The rooms, and the steps between them. Each node of `apart` is a room by itself.
    pub fn new(ways: Ways<'_>, apart: impl Iterator<Item = Node>) -> (Self, Adjacency) {
        match ways {
            Ways::Cells(cells) => {
                let mut singles = Grid::walls(cells.open.rows(), cells.open.cols());
                apart.for_each(|node| singles.set(cells.cell(node), true));
                let rooms = Rooms::new(cells, Some(&singles));
                let steps = rooms.graph();
                (Self::Cells(rooms, cells.open.cols() as Node), steps)
            }
            Ways::Listed { steps, .. } => {
                let (len, apart) = (steps.len(), BitSet::of(steps.len(), apart));
                let from = |from| steps.after(from).iter().map(move |&to| [from, to]);
                let all = (0..len as Node).flat_map(from);
                let joining = all
                    .clone()
                    .filter(|step| !step.iter().any(|&node| apart.has(node)));
                let (rooms, count) = strong_components(&Adjacency::new(len, joining));
                let between = all.map(|step| step.map(|node| rooms[node as usize]));
                let steps = Adjacency::new(count, between);
                (Self::Listed(rooms), steps)
            }
        }
    }

    #[inline(always)]
    pub fn room_of(&self, node: Node) -> Node {
        match self {
            Self::Cells(rooms, cols) => {
                rooms.of(Cell::new((node / cols) as usize, (node % cols) as usize))
            }
            Self::Listed(rooms) => rooms[node as usize],
        }
    }

    /// At least one node of every room.
    pub fn landmarks(&self) -> List<Node> {
        match self {
            Self::Cells(rooms, _) => {
                let cells = rooms.landmarks();
                cells
                    .cells()
                    .map(|cell| cells.index_of(cell) as Node)
                    .collect()
            }
            Self::Listed(rooms) => (0..rooms.len() as Node).collect(),
        }
    }
}
