//! The answers about a level under step rules.
//!
//! The states that the start could lead to if every door were open are listed as a graph, and the
//! searches of [`locks`] run on that. A door is on each state of its cell. A key, a target or the
//! goal is only on those in which the cell counts as reached.

use std::sync::OnceLock;

use super::answers::Answers;
use super::bit_set::BitSet;
use super::budget::cached;
use super::inventory::Inventory;
use super::item_graph::{ItemGraph, Placed, Ways};
use super::items::Item;
use super::level::{Level, Start};
use super::locks::{self, Objective, Plan, Player, RoomGraph, WinSearch};
use super::walker::{Play, Walker};
use super::{Budget, Walk};
use crate::engine::graph::{Adjacency, BreadthFirst, Graph, Node, StepGraph};
use crate::engine::moves::GridSteps;
use crate::engine::{Cell, Grid, List, Result};

/// The node of the start.
const FIRST: Node = 0;

/// The bytes that the graph and its rooms keep.
const WORK_PER_STATE: usize = 96;
const WORK_PER_STEP: usize = 24;

#[derive(Debug)]
pub struct StepPuzzle {
    level: Level,
    /// For each node, its cell and whether that counts as reached. Empty if the start is blocked.
    states: List<(Cell, bool)>,
    steps: Adjacency,
    /// Every node: a player is stuck wherever no step leads to a win.
    resting: BitSet,
    placed: List<Placed>,
    goals: Option<List<Node>>,
    rooms: OnceLock<RoomGraph>,
    plan: OnceLock<Option<Plan>>,
    dead_end: OnceLock<Option<Play>>,
    max_states: u64,
}

impl StepPuzzle {
    /// `matches` has the cells of the rules' patterns, and `solid_targets` is empty unless they are.
    pub fn new(
        level: Level,
        rules: &GridSteps,
        mut matches: List<Grid>,
        solid_targets: &[Cell],
        max_states: u64,
    ) -> Result<Self> {
        if let Some(open) = rules.rules.open_pattern {
            matches[open] = level.floor.clone();
        }
        let graph = StepGraph {
            steps: rules,
            open: &level.open,
            matches: &matches,
            solid_goals: &[],
        };
        // For each node of `graph`, its number here plus one, or 0.
        let (mut numbers, mut nodes) = (List::<Node>::zeros(graph.len()), List::new());
        if let Start::At(start) = level.start {
            nodes.push(graph.node(start, 0));
            numbers[nodes[0] as usize] = 1;
        }
        let (mut steps, mut from, budget) = (List::new(), FIRST, &mut Budget::new(max_states));
        while let Some(&node) = nodes.get(from as usize) {
            let listed = steps.len();
            graph.successors(node, |to| {
                if numbers[to as usize] == 0 {
                    nodes.push(to);
                    numbers[to as usize] = nodes.len() as Node;
                }
                steps.push([from, numbers[to as usize] - 1]);
            });
            budget.spend(WORK_PER_STATE + WORK_PER_STEP * (steps.len() - listed))?;
            from += 1;
        }

        let number = |node: Node| numbers[node as usize].checked_sub(1);
        let mut placed = List::new();
        for &Placed { node, item } in &level.placed {
            let (cell, kind) = (level.graph().cell(node), level.items[item]);
            let is_met_in = |&mode: &usize| match kind {
                Item::Door(_) => true,
                Item::Target if !solid_targets.is_empty() => false,
                _ => rules.rules.counts[mode],
            };
            let states = (0..rules.rules.modes())
                .filter(is_met_in)
                .filter_map(|mode| number(graph.node(cell, mode)));
            placed.extend(states.map(|node| Placed { node, item }));
            budget.spend(rules.rules.modes())?;
        }
        for (&target, item) in solid_targets.iter().zip(0..) {
            graph.touching(target, |node| {
                placed.extend(number(node).map(|node| Placed { node, item }))
            });
            budget.spend(rules.rules.steps().len())?;
        }
        placed.sort_unstable_by_key(|placed| (placed.node, level.items[placed.item], placed.item));
        placed.dedup();
        let goals = level.goals.as_ref().map(|goals| {
            let ends = goals
                .iter()
                .flat_map(|&goal| graph.ends(level.graph().cell(goal)));
            let mut ends: List<_> = ends.filter_map(number).collect();
            ends.sort_unstable();
            ends
        });
        let state = |&node: &Node| (graph.state(node).0, graph.reached_cell(node).is_some());
        Ok(Self {
            states: nodes.iter().map(state).collect(),
            steps: Adjacency::new(nodes.len(), steps.iter().copied()),
            resting: BitSet::of(nodes.len(), 0..from),
            placed,
            goals,
            level,
            rooms: OnceLock::new(),
            plan: OnceLock::new(),
            dead_end: OnceLock::new(),
            max_states,
        })
    }

    fn graph(&self) -> ItemGraph<'_> {
        ItemGraph {
            ways: Ways::Listed {
                steps: &self.steps,
                resting: &self.resting,
            },
            items: &self.level.items,
            placed: &self.placed,
            goals: self.goals.as_deref(),
        }
    }

    fn budget(&self) -> Budget {
        Budget::new(self.max_states)
    }

    /// `None` if the start is blocked.
    fn rooms(&self) -> Result<Option<&RoomGraph>> {
        let rooms = || {
            cached(&self.rooms, || {
                Ok(RoomGraph::between_doors(&self.graph(), FIRST))
            })
        };
        (!self.states.is_empty()).then(rooms).transpose()
    }

    fn plan(&self) -> Result<Option<(&RoomGraph, &Plan)>> {
        let (Some(rooms), items) = (self.rooms()?, &self.level.items) else {
            return Ok(None);
        };
        let plan = cached(&self.plan, || {
            let player = Player::new(rooms, items);
            WinSearch::new(rooms, items, Objective::win(rooms)).plan(player, &mut self.budget())
        })?;
        Ok(Some(rooms).zip(plan.as_ref()))
    }

    /// A play after which there is no win; `None` also if the start is blocked.
    fn dead_end(&self) -> Result<&Option<Play>> {
        cached(&self.dead_end, || {
            Ok(match (self.rooms()?, self.winnable()?) {
                (None, _) => None,
                (Some(_), false) => Some(Walker::new(&self.graph(), FIRST).play_to(0)),
                (Some(rooms), true) => {
                    locks::dead_end(&self.graph(), rooms, &mut self.budget())?.play
                }
            })
        })
    }

    fn walk_of(&self, play: &Play) -> Walk {
        let cells = play.nodes.iter().map(|&node| self.states[node as usize].0);
        Walk::new(&self.level.items, cells.collect(), &play.met)
    }

    /// Those of `wanted` that a player on `from` with `inventory` can come to.
    fn reached_among(
        &self,
        wanted: impl Iterator<Item = Node> + Clone,
        from: Node,
        inventory: Inventory,
    ) -> Result<List<Node>> {
        let Some(rooms) = self.rooms()? else {
            return Ok(List::new());
        };
        let player = Player {
            room: rooms.room_of(from),
            inventory,
        };
        let sought = BitSet::of(rooms.len(), wanted.clone().map(|node| rooms.room_of(node)));
        let reached = locks::reached(rooms, &self.level.items, player, sought, &mut self.budget())?;
        Ok(wanted
            .filter(|&node| reached.has(rooms.room_of(node)))
            .collect())
    }

    fn in_reach_from(&self, from: Node, inventory: Inventory) -> Result<Grid> {
        Ok(self.cells_of(&self.reached_among(0..self.states.len() as Node, from, inventory)?))
    }

    /// The cells that count as reached in `nodes`.
    fn cells_of(&self, nodes: &[Node]) -> Grid {
        let mut cells = Grid::walls(self.level.open.rows(), self.level.open.cols());
        let states = nodes.iter().map(|&node| self.states[node as usize]);
        states
            .filter(|state| state.1)
            .for_each(|state| cells.set(state.0, true));
        cells
    }
}

impl Answers for StepPuzzle {
    fn winnable(&self) -> Result<bool> {
        Ok(self.plan()?.is_some())
    }

    fn path(&self) -> Result<Option<Walk>> {
        let play = self
            .plan()?
            .map(|(rooms, plan)| locks::winning_play(&self.graph(), rooms, plan));
        Ok(play.map(|play| self.walk_of(&play)))
    }

    fn stuck(&self) -> Result<Option<Walk>> {
        if self.states.is_empty() {
            let cells = self.level.start.cell().into_iter().collect();
            return Ok(Some(Walk::new(&self.level.items, cells, &[])));
        }
        Ok(self.dead_end()?.as_ref().map(|play| self.walk_of(play)))
    }

    fn reached(&self) -> Result<Vec<bool>> {
        let items = &self.level.items;
        let targets = self
            .placed
            .iter()
            .filter(|placed| items.targets.contains(&placed.item));
        let nodes = self.reached_among(
            targets.clone().map(|placed| placed.node),
            FIRST,
            Inventory::new(items),
        )?;
        let mut reached = List::filled(false, items.targets.len());
        for placed in targets {
            reached[placed.item as usize] |= nodes.binary_search(&placed.node).is_ok();
        }
        Ok(reached.into_vec())
    }

    fn in_reach(&self) -> Result<Grid> {
        self.in_reach_from(FIRST, Inventory::new(&self.level.items))
    }

    fn in_reach_after(&self, walk: &Walk) -> Result<Grid> {
        match self.dead_end()?.as_ref().map(|play| &play.nodes[..]) {
            Some(&[_, .., last]) => self.in_reach_from(last, walk.inventory(&self.level.items)),
            _ => self.in_reach(),
        }
    }

    fn in_reach_at_start(&self) -> Result<Grid> {
        let (mut queue, start) = (
            BreadthFirst::new(&self.steps),
            self.states.first().map(|_| FIRST),
        );
        let is_no_door = |node: Node| !self.level.doors.is_open(self.states[node as usize].0);
        queue.until(&self.steps, start, is_no_door, |_| false);
        Ok(self.cells_of(queue.order()))
    }
}
