//! Loading the sprites and colour schemes in `art/`. `art/sprites.txt` explains the inks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::tasks::picture::{Color, PixelBox};

/// The side of a tile, in art pixels.
pub(super) const TILE: usize = 16;

/// Palette indices.
pub(super) type TileArt = [[u8; TILE]; TILE];

/// The palette index of an ink's letter.
pub(super) const fn ink(letter: u8) -> u8 {
    letter.wrapping_sub(b'0')
}

pub(super) const INKS: usize = ink(b'z') as usize + 1;
const CLEAR: u8 = ink(b'.');
const SHADOW: u8 = ink(b'-');
/// The floor has this many inks from `a`, followed by the same ones in shadow.
pub(super) const FLOOR_INKS: u8 = 5;

/// The ink as it looks in shadow. Only the floor takes shadows.
pub(super) fn shaded(lit: u8) -> u8 {
    if lit.wrapping_sub(ink(b'a')) < FLOOR_INKS {
        lit + FLOOR_INKS
    } else {
        lit
    }
}

pub(super) struct Sprite {
    pub name: &'static str,
    pub tile: TileArt,
    /// The smallest box around what is painted, shadow aside.
    pub bounds: PixelBox,
}

impl Sprite {
    /// Reads a name, then rows. A short sprite stands at the bottom of its tile.
    fn parse(text: &'static str) -> Self {
        let mut lines = text
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        let name = lines.next().expect("a sprite has a name");
        let mut tile = [[CLEAR; TILE]; TILE];
        for (row, line) in tile.iter_mut().rev().zip(lines.rev()) {
            let letters: [u8; TILE] = line.as_bytes().try_into().expect(name);
            *row = letters.map(ink);
        }
        let mut bounds = [TILE, TILE, 0, 0];
        for (y, x) in (0..TILE).flat_map(|y| (0..TILE).map(move |x| (y, x))) {
            if !matches!(tile[y][x], CLEAR | SHADOW) {
                let [x0, y0, x1, y1] = bounds;
                bounds = [x0.min(x), y0.min(y), x1.max(x + 1), y1.max(y + 1)];
            }
        }
        Self { name, tile, bounds }
    }

    pub fn paint(&self, onto: &mut TileArt) {
        for (under, &over) in onto
            .as_flattened_mut()
            .iter_mut()
            .zip(self.tile.as_flattened())
        {
            *under = match over {
                CLEAR => *under,
                SHADOW => shaded(*under),
                _ => over,
            };
        }
    }
}

/// Colours by ink letter.
pub(super) type Inks = BTreeMap<char, Color>;

#[derive(Deserialize)]
pub(super) struct Theme {
    pub name: &'static str,
    pub wall: Inks,
    pub floor: Inks,
    pub boulder: Inks,
    /// What shadows on the floor tend towards.
    pub shadow: Color,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub(super) struct Colors {
    pub themes: Vec<Theme>,
    pub chests: Vec<Inks>,
    pub players: Vec<Inks>,
}

pub(super) struct Art {
    pub colors: Colors,
    pub rocks: Vec<Sprite>,
    pub wall_top: Sprite,
    pub faces: Vec<Sprite>,
    pub hangings: Vec<Sprite>,
    /// Each paving is a plain tile followed by its worn ones.
    pub pavings: Vec<Vec<Sprite>>,
    pub corridors: Vec<Sprite>,
    pub boulders: Vec<Sprite>,
    pub chests: Vec<Sprite>,
    pub players: Vec<Sprite>,
}

pub(super) static ART: LazyLock<Art> = LazyLock::new(|| {
    let group = |prefix: &str| -> Vec<Sprite> {
        let entries = include_str!("art/sprites.txt").split("\n= ").skip(1);
        let sprites = entries.filter_map(|entry| entry.strip_prefix(prefix)?.strip_prefix(' '));
        sprites.map(Sprite::parse).collect()
    };
    let colors = serde_json::from_str(include_str!("art/colors.json"));
    Art {
        colors: colors.expect("the bundled colours are valid"),
        rocks: group("rock"),
        wall_top: group("top").remove(0),
        faces: group("face"),
        hangings: group("hanging"),
        pavings: ["flagstone", "checker", "brickwork"].map(group).into(),
        corridors: group("corridor"),
        boulders: group("boulder"),
        chests: group("chest"),
        players: group("player"),
    }
});
