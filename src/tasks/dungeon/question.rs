//! How many chests can the player reach?

use super::scene::Dungeon;
use super::{picture, trace};
use crate::tasks::TaskError;
use crate::tasks::fit::Limits;
use crate::tasks::instance::{Drawn, Instance, Request};

/// A cell has sides of `cell_px`, if the limits on the picture's size allow.
pub(super) fn ask(
    request: &Request,
    dungeon: &Dungeon,
    attempts: u32,
    cell_px: usize,
) -> Result<Instance, TaskError> {
    let picture = picture::draw(
        dungeon,
        request.streams(),
        Limits::new(&request.parameters),
        cell_px,
    )?;
    let reached = dungeon.reached_chests();
    let chest_box = |&at: &usize| picture.chest_box(dungeon.chests[at]);
    Ok(request.finish(Drawn {
        attempts,
        open: dungeon.open(),
        boulders: dungeon.boulders.clone(),
        start: dungeon.player,
        witnesses: reached.iter().map(chest_box).collect(),
        details: trace::details(dungeon, &reached, &picture),
        frame: picture.frame,
        canvas: picture.canvas,
        key_colors: picture.key_colors,
    }))
}
