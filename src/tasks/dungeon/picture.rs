//! Drawing a dungeon, tile by tile.

use serde::Serialize;

use super::art::{ART, FLOOR_INKS, INKS, Inks, Sprite, TILE, Theme, TileArt, ink, shaded};
use super::scene::Dungeon;
use super::walls::Surroundings;
use crate::engine::{Cell, Grid};
use crate::tasks::TaskError;
use crate::tasks::fit::{Limits, Zoom};
use crate::tasks::picture::{Canvas, Color, Frame, KeyColors, PixelBox};
use crate::tasks::random::{Purpose, Random, Streams};

/// An art pixel is a whole number of picture pixels or, at the smallest size, one and two in turn.
pub(super) const ZOOM: Zoom = Zoom {
    smallest: TILE * 3 / 2,
    step: TILE,
    margin: 0,
};
/// How far the walls to the north and west cast their shadows, in art pixels.
const SHADOW: [usize; 2] = [3, 2];

#[derive(Clone, Copy, Serialize)]
pub(super) struct Style {
    palette: &'static str,
    player: &'static str,
    chest: &'static str,
    boulder: &'static str,
}

pub(super) struct Picture {
    pub canvas: Canvas,
    pub frame: Frame,
    pub key_colors: KeyColors,
    pub style: Style,
    player: &'static Sprite,
    chest: &'static Sprite,
    boulder: &'static Sprite,
}

impl Picture {
    pub fn player_box(&self, cell: Cell) -> PixelBox {
        self.sprite_box(self.player, cell)
    }

    pub fn chest_box(&self, cell: Cell) -> PixelBox {
        self.sprite_box(self.chest, cell)
    }

    pub fn boulder_box(&self, cell: Cell) -> PixelBox {
        self.sprite_box(self.boulder, cell)
    }

    fn sprite_box(&self, sprite: &Sprite, cell: Cell) -> PixelBox {
        let corner = self.frame.cell_box(cell);
        let enlarged = |art: usize| (art * self.frame.cell_px[0]).div_ceil(TILE);
        std::array::from_fn(|edge| corner[edge % 2] + enlarged(sprite.bounds[edge]))
    }
}

pub(super) fn draw(
    dungeon: &Dungeon,
    streams: Streams,
    limits: Limits,
    cell_px: usize,
) -> Result<Picture, TaskError> {
    let mut random = streams.get(Purpose::Style);
    let theme = random.pick(&ART.colors.themes);
    let (palette, key_colors) = mix_palette(
        theme,
        random.pick(&ART.colors.chests),
        random.pick(&ART.colors.players),
    );
    let [player, chest, boulder] =
        [&ART.players, &ART.chests, &ART.boulders].map(|sprites| random.pick(sprites));

    let floor = &dungeon.layout.floor;
    let (rows, cols) = (floor.rows(), floor.cols());
    let at = |cell: Cell| cell.row * cols + cell.col;
    let mut pavings = vec![&ART.corridors; rows * cols];
    for room in dungeon.layout.rooms.iter().filter(|room| room.is_chamber()) {
        let paving = random.pick(&ART.pavings);
        room.cells().for_each(|cell| pavings[at(cell)] = paving);
    }
    let mut things = vec![None; rows * cols];
    things[at(dungeon.player)] = Some(player);
    dungeon
        .chests
        .iter()
        .for_each(|&cell| things[at(cell)] = Some(chest));
    dungeon
        .boulders
        .iter()
        .for_each(|&cell| things[at(cell)] = Some(boulder));

    let surroundings = Surroundings::of_all(floor);
    let mut noise = streams.get(Purpose::Noise);
    let mut inks = vec![0; rows * cols * TILE * TILE];
    let (strips, _) = inks.as_chunks_mut::<TILE>();
    for cell in (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col))) {
        let mut tile = if floor.is_open(cell) {
            floor_tile(floor, cell, pavings[at(cell)], &mut noise)
        } else {
            wall_tile(cell, surroundings[at(cell)], &mut noise)
        };
        if let Some(thing) = things[at(cell)] {
            thing.paint(&mut tile);
        }
        for (y, strip) in (cell.row * TILE..).zip(tile) {
            strips[y * cols + cell.col] = strip;
        }
    }

    let usual = Frame {
        image_size: [cols * cell_px, rows * cell_px],
        origin_px: [0, 0],
        cell_px: [cell_px; 2],
    };
    let frame = limits.frame([rows, cols], &ZOOM, usual)?;
    let art = Canvas {
        width: cols * TILE,
        scale: 1,
        inks,
        palette,
    };
    Ok(Picture {
        canvas: art.enlarged(TILE, &frame, ART.rocks[0].tile[0][0]),
        frame,
        key_colors,
        style: Style {
            palette: theme.name,
            player: player.name,
            chest: chest.name,
            boulder: boulder.name,
        },
        player,
        chest,
        boulder,
    })
}

/// The first of `sprites`, or `percent` of the time one of the others.
fn mostly_first(sprites: &[Sprite], percent: usize, noise: &mut Random) -> TileArt {
    if noise.percent(percent) {
        noise.pick(&sprites[1..]).tile
    } else {
        sprites[0].tile
    }
}

fn floor_tile(floor: &Grid, cell: Cell, paving: &[Sprite], noise: &mut Random) -> TileArt {
    let mut tile = mostly_first(paving, 22, noise);
    let is_wall = |up, left| !floor.is_open(Cell::new(cell.row - up, cell.col - left));
    let mut shade = |rows: usize, cols: usize| {
        for line in &mut tile[..rows] {
            line[..cols].iter_mut().for_each(|ink| *ink = shaded(*ink));
        }
    };
    let [north, west] = SHADOW;
    if is_wall(1, 0) {
        shade(north, TILE);
    }
    if is_wall(0, 1) {
        shade(TILE, west);
    }
    if is_wall(1, 1) {
        shade(north, west);
    }
    tile
}

fn wall_tile(cell: Cell, around: Surroundings, noise: &mut Random) -> TileArt {
    if around.is_deep_rock() {
        return mostly_first(&ART.rocks, 30, noise);
    }
    let mut tile = ART.rocks[0].tile;
    if around.shows_face() {
        // Only every other column, so that no two hang side by side.
        if cell.col.is_multiple_of(2) && noise.percent(45) {
            tile = ART.faces[0].tile;
            noise.pick(&ART.hangings).paint(&mut tile);
        } else {
            tile = mostly_first(&ART.faces, 20, noise);
        }
    }
    around.coping().paint(&mut tile);
    tile
}

fn mix_palette(theme: &Theme, chest: &Inks, player: &Inks) -> (Vec<Color>, KeyColors) {
    let mut palette = vec![Color::BLACK; INKS];
    let mut load = |inks: &Inks| -> Vec<Color> {
        for (&letter, &color) in inks {
            palette[usize::from(ink(letter as u8))] = color;
        }
        inks.values().copied().collect()
    };
    let mut keys = KeyColors {
        wall: load(&theme.wall),
        floor: load(&theme.floor),
        start: load(player),
        boulder: load(&theme.boulder),
        chest: load(chest),
    };
    for lit in ink(b'a')..ink(b'a') + FLOOR_INKS {
        let color = palette[usize::from(lit)].towards(theme.shadow, 30);
        palette[usize::from(shaded(lit))] = color;
        keys.floor.push(color);
    }
    (palette, keys)
}
