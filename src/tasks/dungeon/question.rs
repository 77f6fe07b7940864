//! How many chests can the player reach?

use super::scene::Dungeon;
use super::{picture, trace};
use crate::tasks::instance::{Drawn, Instance, Request};

pub(super) fn ask(request: &Request, dungeon: &Dungeon, attempts: u32) -> Instance {
    let picture = picture::draw(dungeon, request.streams());
    let reached = dungeon.reached_chests();
    let chest_box = |&at: &usize| picture.chest_box(dungeon.chests[at]);
    request.finish(Drawn {
        attempts,
        open: dungeon.open(),
        boulders: dungeon.boulders.iter().map(|it| it.cell).collect(),
        start: dungeon.player,
        witnesses: reached.iter().map(chest_box).collect(),
        details: trace::details(dungeon, &reached, &picture),
        frame: picture.frame,
        canvas: picture.canvas,
        key_colors: picture.key_colors,
    })
}
