//! The search for a win: depth first over the choices that are left after each [`Tour`].
//!
//! A player who wants to win loses nothing by a tour. They end where they began, with every door
//! that was open still open, and with more keys and targets. Four things keep the states few, and
//! none skips a player who could win:
//!
//! - Doors that are opened from one tour give the same player in any order.
//! - A player who leaves a component can never return, so what they did there is forgotten.
//! - They do not leave it for one from which no way passes enough targets, or past the last
//!   place of a target that they lack.
//! - A player for whom a [`RoomFlood`] fails is dropped.

use super::room_flood::RoomFlood;
use super::room_graph::{Player, Room, RoomGraph};
use super::tour::{Choice, Tour};
use crate::engine::graph::{BreadthFirst, Reversed};
use crate::engine::solve::Budget;
use crate::engine::solve::bit_set::BitSet;
use crate::engine::solve::inventory::Inventory;
use crate::engine::solve::items::{Item, ItemId, Items};
use crate::engine::solve::numbered::Numbered;
use crate::engine::{List, Result};

/// The room that a player chooses after each tour but the last.
pub type Plan = List<Room>;

/// To have no target left, and then be in one of the `ends`, without entering an `avoided` room.
pub struct Objective {
    pub ends: BitSet,
    pub avoided: BitSet,
}

impl Objective {
    /// To win the level.
    pub fn win(graph: &RoomGraph) -> Self {
        Self {
            ends: graph.ends.clone(),
            avoided: BitSet::new(graph.len()),
        }
    }

    fn is_met(&self, rooms: &[Room], inventory: &Inventory) -> bool {
        inventory.targets_left() == 0 && rooms.iter().any(|&room| self.ends.has(room))
    }
}

/// What follows from the order of the components, which a player can only go down.
struct Descent {
    /// For each component, the most targets on a way from it to an end, if there is such a way.
    most_targets: List<Option<u32>>,
    /// For each lock, the lowest component with one of its doors.
    last_door: List<u32>,
    /// The items that lie in more than one component.
    spanning: BitSet,
    /// The targets among those, each after the lowest of its components, sorted.
    last_chances: List<(u32, ItemId)>,
}

impl Descent {
    fn new(graph: &RoomGraph, items: &Items, ends: &BitSet) -> Self {
        let mut rooms: List<Room> = graph.all().collect();
        rooms.sort_unstable_by_key(|&room| graph.component(room));
        let mut most_targets = List::<Option<u32>>::new();
        for rooms in rooms.chunk_by(|&one, &other| graph.component(one) == graph.component(other)) {
            let (mut own, mut onward) = (0, None);
            for &room in rooms {
                let is_target = |&&item: &&ItemId| items[item] == Item::Target;
                own += graph.items_in.of(room).iter().filter(is_target).count() as u32;
                onward = onward.max(ends.has(room).then_some(0));
                for &to in graph.one_way.of(room) {
                    let lower = most_targets.get(graph.component(to) as usize);
                    onward = onward.max(lower.copied().flatten());
                }
            }
            most_targets.push(onward.map(|onward| own + onward));
        }
        let components = |item| (graph.rooms_of.of(item).iter()).map(|&room| graph.component(room));
        let lowest = |doors: std::ops::Range<ItemId>| doors.flat_map(components).min();
        let spans = |&item: &ItemId| components(item).min() != components(item).max();
        let last_chance = |target| Some((components(target).min()?, target));
        let mut last_chances: List<_> = items
            .targets
            .clone()
            .filter(spans)
            .filter_map(last_chance)
            .collect();
        last_chances.sort_unstable();
        Self {
            most_targets,
            last_chances,
            last_door: (items.locks.iter())
                .map(|lock| lowest(lock.doors.clone()).unwrap_or(u32::MAX))
                .collect(),
            spanning: BitSet::of(items.len(), (0..items.len() as ItemId).filter(spans)),
        }
    }

    /// Makes `inventory` that of a player who is about to come down from the component `above` to
    /// `component`, and says whether they could still win.
    fn arrive(&self, above: u32, component: u32, inventory: &mut Inventory) -> bool {
        let [first, end] =
            [component, above].map(|own| self.last_chances.partition_point(|last| last.0 <= own));
        let is_missed = |last: &(u32, ItemId)| !inventory.has_met(last.1);
        if inventory.targets_left() > 0 && self.last_chances[first..end].iter().any(is_missed) {
            return false;
        }
        inventory.forget(&self.spanning, |lock| self.last_door[lock] > component);
        self.most_targets[component as usize] >= Some(inventory.targets_left())
    }
}

/// A state, by the doors that were opened from the tour of an earlier one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct DoorsOpened {
    /// The number of that earlier state.
    after: u32,
    doors: BitSet,
}

/// A state on the way from the first one.
struct Frame {
    /// The room that was chosen to come here.
    entered: Room,
    /// The player after the tour.
    player: Player,
    opened: DoorsOpened,
    /// The choices that have not been tried, the next one last.
    choices: List<Choice>,
}

/// The players whose choices have been tried or are being tried.
struct Visited {
    toured: Numbered<Player>,
    /// Looking a player up here saves making their tour.
    opened: Numbered<DoorsOpened>,
}

impl Visited {
    fn new(items: &Items) -> Self {
        Self {
            toured: Numbered::new(Inventory::new(items).bytes()),
            opened: Numbered::new(items.len().div_ceil(8)),
        }
    }
}

pub struct WinSearch<'a> {
    graph: &'a RoomGraph,
    items: &'a Items,
    pub objective: Objective,
    descent: Descent,
    /// Of two choices, the room with the lower rank is tried first.
    ranks: List<u32>,
    /// Between searches, only players who cannot win.
    visited: Visited,
}

impl<'a> WinSearch<'a> {
    /// A search that stays in the highest component that it can, where it misses the least.
    pub fn new(graph: &'a RoomGraph, items: &'a Items, objective: Objective) -> Self {
        Self {
            graph,
            items,
            descent: Descent::new(graph, items, &objective.ends),
            objective,
            ranks: graph.all().map(|room| !graph.component(room)).collect(),
            visited: Visited::new(items),
        }
    }

    /// The same search, but it heads for the nearest end, so that its plan has few detours.
    pub fn direct(mut self) -> Self {
        let (graph, Objective { ends, avoided }) = (self.graph, &self.objective);
        let mut queue = BreadthFirst::new(&graph.steps);
        let ends = graph.all().filter(|&room| ends.has(room));
        queue.until(
            &Reversed(&graph.steps),
            ends,
            |room| !avoided.has(room),
            |_| false,
        );
        self.ranks = (graph
            .all()
            .map(|room| queue.steps(room).unwrap_or(u32::MAX)))
        .collect();
        self
    }

    /// The choices by which `player` meets the objective, if any do.
    pub fn plan(&mut self, player: Player, budget: &mut Budget) -> Result<Option<Plan>> {
        let plan = self.search(player, budget, |_, _| true)?;
        if plan.is_some() {
            self.visited = Visited::new(self.items);
        }
        Ok(plan)
    }

    /// Searches until a tour meets the objective and `is_done`, given its rooms and the ends.
    fn search(
        &mut self,
        first: Player,
        budget: &mut Budget,
        mut is_done: impl FnMut(&[Room], &mut BitSet) -> bool,
    ) -> Result<Option<Plan>> {
        if !self.might_win(&first, budget)? {
            return Ok(None);
        }
        let (graph, items, avoided) = (self.graph, self.items, self.objective.avoided.clone());
        let (mut tour, mut frames) = (Tour::new(graph, items, &avoided), List::<Frame>::new());
        // The floods of `drop_hopeless` are made so seldom that they take a small share of the time.
        let between_floods = 64 * graph.all().map(|room| graph.work(room) as u64).sum::<u64>();
        let mut next_floods = budget.spent() + between_floods;
        let mut next = Some((first, None));
        while let Some((mut player, opened)) = next {
            let entered = player.room;
            tour.make(&mut player);
            budget.spend(tour.work + player.inventory.bytes())?;
            if self.objective.is_met(&tour.rooms, &player.inventory)
                && is_done(&tour.rooms, &mut self.objective.ends)
            {
                let chosen = frames.iter().map(|frame| frame.entered).chain([entered]);
                return Ok(Some(chosen.skip(1).collect()));
            }
            // Any room of the tour would do, so that one stands for all.
            player.room = tour.rooms.iter().copied().min().unwrap_or(entered);
            if let Some(opened) = self.visit(&player, opened, budget)? {
                let mut choices: List<Choice> = tour.choices(&player).rev().collect();
                choices.sort_by_key(|choice| std::cmp::Reverse(self.ranks[choice.room as usize]));
                frames.push(Frame {
                    entered,
                    player,
                    opened,
                    choices,
                });
            }
            if budget.spent() > next_floods {
                self.drop_hopeless(&mut frames, budget)?;
                next_floods = budget.spent() + between_floods;
            }
            next = self.choose(&mut frames, budget)?;
        }
        Ok(None)
    }

    /// Notes a player after their tour, and gives their state unless it was visited before.
    fn visit(
        &mut self,
        player: &Player,
        opened: Option<DoorsOpened>,
        budget: &mut Budget,
    ) -> Result<Option<DoorsOpened>> {
        // With two-way steps alone, only the same doors give the same player.
        if opened.is_some() && !self.graph.has_one_way_steps {
            return Ok(opened);
        }
        let (number, is_new) = self.visited.toured.add(player, budget)?;
        let no_doors = || DoorsOpened {
            after: number,
            doors: BitSet::new(self.items.len()),
        };
        Ok(is_new.then(|| opened.unwrap_or_else(no_doors)))
    }

    /// Makes the next choice that is worth a tour. Gives the player, and their state if it is known.
    fn choose(
        &mut self,
        frames: &mut List<Frame>,
        budget: &mut Budget,
    ) -> Result<Option<(Player, Option<DoorsOpened>)>> {
        let (graph, items) = (self.graph, self.items);
        while let Some(frame) = frames.last_mut() {
            let Some(Choice { room, is_beside }) = frame.choices.pop() else {
                frames.pop();
                continue;
            };
            let mut opened = None;
            if let (Some(door), true) = (graph.door(room), is_beside) {
                frame.opened.doors.insert(door);
                let (_, is_new) = self.visited.opened.add(&frame.opened, budget)?;
                opened = is_new.then(|| frame.opened.clone());
                frame.opened.doors.remove(door);
                if !is_new {
                    continue;
                }
            }
            let (mut player, component) = (frame.player.clone(), graph.component(room));
            budget.spend(1 + player.inventory.bytes() / 4)?;
            let own = graph.component(player.room);
            if component == own || self.descent.arrive(own, component, &mut player.inventory) {
                player.enter(graph, items, room);
                return Ok(Some((player, opened)));
            }
        }
        Ok(None)
    }

    fn might_win(&self, player: &Player, budget: &mut Budget) -> Result<bool> {
        let objective = &self.objective;
        let flood = RoomFlood::new(self.graph, self.items, player, &objective.avoided, budget)?;
        Ok(objective.is_met(&flood.rooms, &flood.inventory))
    }

    /// Drops a frame whose player cannot win, with all that follow from it. It bisects for the first.
    fn drop_hopeless(&self, frames: &mut List<Frame>, budget: &mut Budget) -> Result<()> {
        let (mut hopeful, mut probe) = (0, frames.len());
        while hopeful < probe {
            match self.might_win(&frames[probe - 1].player, budget)? {
                true => hopeful = probe,
                false => frames.truncate(probe - 1),
            }
            probe = (hopeful + frames.len()).div_ceil(2);
        }
        Ok(())
    }
}

/// Those of the `wanted` rooms that `player` can come to.
pub fn reached(
    graph: &RoomGraph,
    items: &Items,
    player: Player,
    wanted: BitSet,
    budget: &mut Budget,
) -> Result<BitSet> {
    let (inventory, avoided) = (player.inventory.without_targets(), BitSet::new(graph.len()));
    let player = Player {
        inventory,
        ..player
    };
    let flood = RoomFlood::new(graph, items, &player, &avoided, budget)?;
    let mut ends = BitSet::of(graph.len(), flood.rooms);
    ends.intersect(&wanted);
    let mut left = graph.all().filter(|&room| ends.has(room)).count();
    let mut found = BitSet::new(graph.len());
    let mut search = WinSearch::new(graph, items, Objective { ends, avoided });
    search.search(player, budget, |rooms, ends| {
        for &room in rooms {
            if ends.has(room) {
                ends.remove(room);
                found.insert(room);
                left -= 1;
            }
        }
        left == 0
    })?;
    Ok(found)
}
