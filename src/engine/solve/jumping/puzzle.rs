//! Each answer from the two games of a [`FlightGraph`], or from a finer one if they disagree.

use std::sync::{Arc, OnceLock};

use super::graph::{Counting, FlightGraph, Moment, course_of, doors_among};
use super::route::{Progress, Route};
use crate::engine::graph::{BreadthFirst, Graph, Node};
use crate::engine::moves::jumping::{Origin, Scenery};
use crate::engine::search::START;
use crate::engine::solve::answers::Answers;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::budget::cached;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::item_graph::ItemGraph;
use crate::engine::solve::items::{ItemId, Items};
use crate::engine::solve::level::{Level, Start};
use crate::engine::solve::locks::{self, Objective, Plan, Player, RoomGraph, WinSearch};
use crate::engine::solve::{Budget, Footing, Walk};
use crate::engine::{Error, Fault, Grid, List, Result};

/// The node of the start.
const FIRST: Node = 0;

/// A graph of flights, with the rooms of its two games.
#[derive(Debug)]
struct Games {
    graph: FlightGraph,
    certain: RoomGraph,
    possible: OnceLock<RoomGraph>,
}

impl Games {
    fn new(graph: FlightGraph, items: &Items) -> Arc<Self> {
        let certain = RoomGraph::between_doors(&graph.game(items, Counting::Certain), FIRST);
        Arc::new(Self {
            graph,
            certain,
            possible: OnceLock::new(),
        })
    }

    /// The choices by which a player on `node` wins, if any do.
    fn plan(
        &self,
        items: &Items,
        counting: Counting,
        (node, inventory): (Node, Inventory),
        budget: &mut Budget,
    ) -> Result<Option<Plan>> {
        let rooms = match counting {
            Counting::Certain => &self.certain,
            Counting::Possible => cached(&self.possible, || {
                Ok(RoomGraph::between_doors(
                    &self.graph.game(items, counting),
                    FIRST,
                ))
            })?,
        };
        let room = rooms.room_of(node);
        WinSearch::new(rooms, items, Objective::win(rooms)).plan(Player { room, inventory }, budget)
    }

    /// The sensed targets that no flight can touch on a round trip. It is mostly over those that
    /// the two games disagree.
    fn one_way_targets(&self, items: &Items) -> List<ItemId> {
        let (graph, rooms) = (&self.graph, &self.certain);
        let mut one_way = graph.sensed.clone();
        let game = graph.game(items, Counting::Certain);
        for (node, moment) in (0..).zip(graph.moments.all()) {
            if let Moment::Touching(_, target) = *moment {
                game.predecessors(node, |from| {
                    if rooms.room_of(from) == rooms.room_of(node) {
                        one_way.remove(target);
                    }
                });
            }
        }
        items
            .targets
            .clone()
            .filter(|&target| one_way.has(target))
            .collect()
    }
}

/// A level with a jump. Each answer is worked out when it is asked for.
#[derive(Debug)]
pub struct JumpPuzzle {
    level: Level,
    scenery: Box<Scenery>,
    /// With every target only sensed. `None` if the start reaches nothing.
    first_games: Option<Arc<Games>>,
    /// A plan that wins, and the games that it is for.
    win: OnceLock<Option<(Arc<Games>, Plan)>>,
    max_states: u64,
}

impl JumpPuzzle {
    /// Unless that is allowed, it refuses a start at which the body does not fit, or can only die.
    pub fn new(
        level: Level,
        scenery: Box<Scenery>,
        allow_blocked_start: bool,
        max_states: u64,
    ) -> Result<Self> {
        let (items, mut first_games) = (&level.items, None);
        if let Start::At(cell) = level.start {
            let sensed = BitSet::of(items.len(), items.targets.clone());
            let course = course_of(&level, &scenery, &sensed);
            let is_clear = |start: &Origin| doors_among(course.met(start).0, items).is_empty();
            let mut fault = Some(Fault::BodyDoesNotFit(cell));
            if let Some(start) = course.arrival(cell).map(Origin::At).filter(is_clear) {
                let budget = &mut Budget::new(max_states);
                let graph = FlightGraph::new(&level, course, sensed, start, budget)?;
                fault = graph
                    .resting
                    .is_empty()
                    .then_some(Fault::FallsToDeath(cell));
                first_games = Some(Games::new(graph, items));
            }
            if let Some(fault) = fault.filter(|_| !allow_blocked_start) {
                return Err(Error::new(START, fault));
            }
        }
        Ok(Self {
            level,
            scenery,
            first_games,
            win: OnceLock::new(),
            max_states,
        })
    }

    /// The games in which flights stop at those of `targets` that were only sensed too. If there
    /// is none, they stop at every target.
    fn finer(&self, games: &Games, targets: &[ItemId], budget: &mut Budget) -> Result<Arc<Games>> {
        let (level, graph) = (&self.level, &games.graph);
        assert!(
            !graph.sensed.is_empty(),
            "with no sensed target the games are exact"
        );
        let mut sensed = graph.sensed.clone();
        targets.iter().for_each(|&target| sensed.remove(target));
        if sensed == graph.sensed {
            sensed = BitSet::new(level.items.len());
        }
        let start = graph.origin(FIRST).expect("the start is an origin").clone();
        let course = course_of(level, &self.scenery, &sensed);
        let graph = FlightGraph::new(level, course, sensed, start, budget)?;
        Ok(Games::new(graph, &level.items))
    }

    fn win(&self) -> Result<&Option<(Arc<Games>, Plan)>> {
        cached(&self.win, || {
            let (items, budget) = (&self.level.items, &mut Budget::new(self.max_states));
            let Some(mut games) = self.first_games.clone() else {
                return Ok(None);
            };
            loop {
                let first = || (FIRST, Inventory::new(items));
                if let Some(plan) = games.plan(items, Counting::Certain, first(), budget)? {
                    return Ok(Some((games, plan)));
                }
                if games
                    .plan(items, Counting::Possible, first(), budget)?
                    .is_none()
                {
                    return Ok(None);
                }
                games = self.finer(&games, &games.one_way_targets(items), budget)?;
            }
        })
    }

    fn certain_game<'a>(&'a self, games: &'a Games) -> ItemGraph<'a> {
        games.graph.game(&self.level.items, Counting::Certain)
    }

    fn start_alone(&self) -> Walk {
        if let Some(games) = &self.first_games {
            return Route::new(&self.level, &games.graph, &[FIRST]).walk(None);
        }
        let cells: List<_> = self.level.start.cell().into_iter().collect();
        Walk {
            footings: Some(List::filled(Footing::Air, cells.len())),
            cells,
            ..Walk::default()
        }
    }

    /// The nodes that a player on `node` can come to.
    fn nodes_after(&self, games: &Games, node: Node, inventory: Inventory) -> Result<List<Node>> {
        let (rooms, budget) = (&games.certain, &mut Budget::new(self.max_states));
        let player = Player {
            room: rooms.room_of(node),
            inventory,
        };
        let all = BitSet::of(rooms.len(), rooms.all());
        let reached = locks::reached(rooms, &self.level.items, player, all, budget)?;
        let nodes = 0..games.graph.moments.all().len() as Node;
        Ok(nodes
            .filter(|&node| reached.has(rooms.room_of(node)))
            .collect())
    }

    /// The cells that `paint` makes of the nodes that `find` gives.
    fn cells_of(
        &self,
        find: impl FnOnce(&Games) -> Result<List<Node>>,
        paint: fn(&FlightGraph, &[Node], &mut Grid),
    ) -> Result<Grid> {
        let mut cells = Grid::walls(self.level.open.rows(), self.level.open.cols());
        if let Some(games) = &self.first_games {
            paint(&games.graph, &find(games)?, &mut cells);
        }
        Ok(cells)
    }

    fn every_node(&self, games: &Games) -> Result<List<Node>> {
        self.nodes_after(games, FIRST, Inventory::new(&self.level.items))
    }
}

impl Answers for JumpPuzzle {
    fn winnable(&self) -> Result<bool> {
        Ok(self.win()?.is_some())
    }

    fn path(&self) -> Result<Option<Walk>> {
        Ok(self.win()?.as_ref().map(|(games, plan)| {
            let play = locks::winning_play(&self.certain_game(games), &games.certain, plan);
            let route = Route::new(&self.level, &games.graph, &play.nodes);
            assert!(route.has_won, "a real player can copy a certain win");
            route.walk(None)
        }))
    }

    fn stuck(&self) -> Result<Option<Walk>> {
        let (items, budget) = (&self.level.items, &mut Budget::new(self.max_states));
        let Some((games, _)) = self.win()? else {
            return Ok(Some(self.start_alone()));
        };
        let mut games = Arc::clone(games);
        loop {
            let finding = locks::dead_end(&self.certain_game(&games), &games.certain, budget)?;
            let Some(play) = finding.play else {
                return Ok(None);
            };
            let route = Route::new(&self.level, &games.graph, &play.nodes);
            let mut can_win = |counting, at: Progress| -> Result<bool> {
                let player = (at.node, route.inventory_at(at));
                Ok(games.plan(items, counting, player, budget)?.is_some())
            };
            let (landings, last) = (&route.landings, route.landings.len() - 1);
            let stops = if route.has_won || can_win(Counting::Certain, landings[last])? {
                // The body touched a target that the play meant to pass by.
                route.met.iter().map(|met| met.1).collect()
            } else {
                let can_win_at = |at| can_win(Counting::Possible, landings[at]);
                if let Some(lost) = locks::first_lost(last, can_win_at)?
                    && can_win(Counting::Certain, landings[lost - 1])?
                {
                    return Ok(Some(route.walk(Some(landings[lost]))));
                }
                games.one_way_targets(items)
            };
            games = self.finer(&games, &stops, budget)?;
        }
    }

    fn reached(&self) -> Result<Vec<bool>> {
        let cells = self.in_reach()?;
        Ok(self.level.targets_on(|cell| cells.is_open(cell)).into_vec())
    }

    fn in_reach(&self) -> Result<Grid> {
        self.cells_of(|games| self.every_node(games), paint_flights)
    }

    fn in_reach_after(&self, walk: &Walk) -> Result<Grid> {
        let Some(pose) = walk.last_pose else {
            return self.in_reach();
        };
        let find = |games: &Games| {
            let node = games.graph.foothold(pose);
            self.nodes_after(games, node, walk.inventory(&self.level.items))
        };
        self.cells_of(find, paint_flights)
    }

    fn in_reach_at_start(&self) -> Result<Grid> {
        let find = |games: &Games| {
            let game = self.certain_game(games);
            let mut queue = BreadthFirst::new(&game);
            queue.until(
                &game,
                [FIRST],
                |node| game.door_on(node).is_none(),
                |_| false,
            );
            Ok(queue.order().into())
        };
        self.cells_of(find, paint_flights)
    }

    fn footholds(&self) -> Result<Option<Grid>> {
        self.cells_of(|games| self.every_node(games), paint_footholds)
            .map(Some)
    }
}

fn paint_flights(graph: &FlightGraph, nodes: &[Node], cells: &mut Grid) {
    let mut flight = graph.course.flight();
    for origin in nodes.iter().filter_map(|&node| graph.origin(node)) {
        graph.course.fly(&mut flight, origin);
        graph.course.paint(&flight, cells);
    }
}

fn paint_footholds(graph: &FlightGraph, nodes: &[Node], cells: &mut Grid) {
    let origins = nodes.iter().filter_map(|&node| graph.origin(node));
    for state in origins
        .filter(|origin| origin.is_foothold())
        .flat_map(Origin::states)
    {
        let footholds = graph.course.terrain.footholds(state.band, state.span);
        footholds.for_each(|(cell, _)| cells.set(cell, true));
    }
}
