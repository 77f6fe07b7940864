//! The cells that one cell leads to, by any moves.

use super::CellGraph;
use crate::engine::kernels::Flood;
use crate::engine::{Cell, Grid, List};

impl CellGraph<'_> {
    /// Floods from the open cell `start`. At each cell of `watched`, and at some others, `admit`
    /// appends the cells to go on from: that one, none, or any that had to wait.
    #[inline(always)]
    pub fn flood(
        &self,
        start: Cell,
        mut watched: Option<Grid>,
        mut admit: impl FnMut(Cell, &mut List<Cell>),
    ) -> Flood {
        let (mut stops, bars) = self.moves.stops_and_bars().unzip();
        if let Some(watched) = &mut watched {
            stops.into_iter().for_each(|stops| watched.add(stops));
            stops = Some(watched);
        }
        let mut flood = Flood::new(self.open, stops, bars.flatten(), self.moves.reach());
        let (mut met, mut admitted) = (List::with_capacity(16), List::with_capacity(16));
        flood.seed(start);
        loop {
            flood.run(&mut met);
            if met.is_empty() {
                return flood;
            }
            while let Some(stop) = met.pop() {
                admit(stop, &mut admitted);
                while let Some(cell) = admitted.pop() {
                    self.moves.successors(
                        cell,
                        self.sides,
                        #[inline(always)]
                        |next| flood.seed(next),
                    );
                }
            }
        }
    }

    fn flood_all(&self, start: Cell) -> Flood {
        self.flood(start, None, |stop, admitted| admitted.push(stop))
    }

    /// How many cells the open cell `start` reaches.
    #[inline(always)]
    pub fn region_size(&self, start: Cell) -> usize {
        match self.moves.irregular() {
            None => self.open.region_size(start, self.moves.reach()),
            Some(_) => self.flood_all(start).size(self.open),
        }
    }

    /// The cells that the open cell `start` reaches.
    pub fn region(&self, start: Cell) -> Grid {
        if self.moves.irregular().is_none() {
            return self.open.region(start, self.moves.reach());
        }
        let mut region = Grid::walls(self.open.rows(), self.open.cols());
        self.flood_all(start).paint(self.open, &mut region);
        region
    }
}
