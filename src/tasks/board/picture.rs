//! Drawing a board.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::letter::{self, FONTS, Font};
use super::scene::Board;
use crate::engine::Cell;
use crate::tasks::TaskError;
use crate::tasks::fit::{Limits, Zoom};
use crate::tasks::picture::{Canvas, Color, Frame, KeyColors};
use crate::tasks::random::{Purpose, Random, Streams};

const MIN_LONG_SIDE: usize = 256;
/// The S is still legible when a cell this size is halved.
const MIN_CELL: usize = 28;
const MAX_CELL: usize = 52;
/// The letter is drawn anew at every size.
pub(super) const ZOOM: Zoom = Zoom {
    smallest: 20,
    step: 1,
    margin: 10,
};

// Palette indices. The page, the walls and the floor each have `TONES` close shades, for noise.
const TONES: u8 = 4;
const PAGE: u8 = 0;
const WALL: u8 = PAGE + TONES;
const FLOOR: u8 = WALL + TONES;
const LINE: u8 = FLOOR + TONES;
/// Followed by its blends with the letter's colour.
const START: u8 = LINE + 1;

static PALETTES: LazyLock<Vec<Palette>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("art/palettes.json")).expect("the bundled palettes are valid")
});

#[derive(Deserialize)]
struct Palette {
    name: &'static str,
    page: Color,
    line: Color,
    wall: Color,
    floor: Color,
    start: Color,
    letter: Color,
}

impl Palette {
    fn colors(&self) -> Vec<Color> {
        let tones = |base: Color, other| [0, 2, 4, 9].map(|percent| base.towards(other, percent));
        let blends = (0..=letter::FULL).map(|coverage| {
            let percent = usize::from(coverage) * 100 / usize::from(letter::FULL);
            self.start.towards(self.letter, percent)
        });
        let mut colors = Vec::with_capacity(usize::from(START + letter::FULL) + 1);
        colors.extend(tones(self.page, Color::BLACK));
        colors.extend(tones(self.wall, Color::WHITE));
        colors.extend(tones(self.floor, Color::BLACK));
        colors.push(self.line);
        colors.extend(blends);
        colors
    }
}

#[derive(Serialize)]
pub(super) struct Style {
    palette: &'static str,
    font: &'static str,
    specks: usize,
}

pub(super) struct Picture {
    pub canvas: Canvas,
    pub frame: Frame,
    pub key_colors: KeyColors,
    /// How much of each side of a cell is grid line.
    pub inset: usize,
    pub style: Style,
}

pub(super) fn draw(board: &Board, streams: Streams, limits: Limits) -> Result<Picture, TaskError> {
    let mut random = streams.get(Purpose::Style);
    let palette = random.pick(&PALETTES);
    let (rows, cols) = (board.open.rows(), board.open.cols());
    let usual = choose_frame(rows, cols, &mut random);
    let frame = limits.frame([rows, cols], &ZOOM, usual)?;
    // Lines thicken with cells that are larger than usual.
    let weight = (frame.cell_px[0] / MAX_CELL).max(1);
    let inset = if frame.cell_px[0] >= 40 {
        weight * random.between(1, 2)
    } else {
        1
    };
    let border = random.between(2, 4);

    let mut noise = streams.get(Purpose::Noise);
    let mut canvas = draw_cells(board, &frame, inset, border, &mut noise);
    let specks = noise.between(20, 120);
    (0..specks).for_each(|_| add_speck(&mut canvas, &mut noise));

    let mut lettering = streams.get(Purpose::Font);
    let font = lettering.pick(&FONTS);
    draw_start(
        &mut canvas,
        &frame,
        board.start,
        inset,
        font,
        lettering.between(58, 70),
    );

    canvas.palette = palette.colors();
    let colors = |from: u8, count: u8| canvas.palette[from.into()..][..count.into()].to_vec();
    let key_colors = KeyColors {
        wall: colors(WALL, TONES),
        floor: colors(FLOOR, TONES),
        start: colors(START, letter::FULL + 1),
        ..KeyColors::default()
    };
    let style = Style {
        palette: palette.name,
        font: font.name,
        specks,
    };
    Ok(Picture {
        canvas,
        frame,
        key_colors,
        inset,
        style,
    })
}

fn choose_frame(rows: usize, cols: usize, random: &mut Random) -> Frame {
    let longest = rows.max(cols);
    let smallest = MIN_CELL.max(MIN_LONG_SIDE.div_ceil(longest));
    let largest = (600 / longest).clamp(smallest + 4, MAX_CELL);
    let side = random.between(smallest, largest);
    let cell_px = if random.percent(60) {
        [side; 2]
    } else {
        [0; 2].map(|_| side + random.below(6))
    };
    let [left, top, right, bottom] = [0; 4].map(|_| random.between(10, 40));
    Frame {
        image_size: [
            left + cols * cell_px[0] + right,
            top + rows * cell_px[1] + bottom,
        ],
        origin_px: [left, top],
        cell_px,
    }
}

/// The page, the lines and the cells. Each distinct scanline is painted once and then copied.
fn draw_cells(
    board: &Board,
    frame: &Frame,
    inset: usize,
    border: usize,
    noise: &mut Random,
) -> Canvas {
    let (rows, cols) = (board.open.rows(), board.open.cols());
    let [width, height] = frame.image_size;
    let [left, top] = frame.origin_px;
    let [.., right, bottom] = frame.cell_box(Cell::new(rows - 1, cols - 1));

    let mut inks = Vec::with_capacity(width * height);
    let mut repeat_until = |y: usize, line: &[u8]| {
        while inks.len() < y * width {
            inks.extend_from_slice(line);
        }
    };
    let page = vec![PAGE; width];
    // A dark rim, so that the page never looks like a way round the walls.
    let mut rim = page.clone();
    rim[left - border..right + border].fill(WALL);
    let mut ruled = rim.clone();
    ruled[left..right].fill(LINE);
    let mut cells = ruled.clone();

    repeat_until(top - border, &page);
    repeat_until(top, &rim);
    for row in 0..rows {
        for cell in (0..cols).map(|col| Cell::new(row, col)) {
            let [x0, _, x1, _] = frame.cell_box(cell);
            let kind = if board.open.is_open(cell) {
                FLOOR
            } else {
                WALL
            };
            cells[x0 + inset..x1 - inset].fill(kind + noise.below(usize::from(TONES) - 1) as u8);
        }
        let [_, y0, _, y1] = frame.cell_box(Cell::new(row, 0));
        repeat_until(y0 + inset, &ruled);
        repeat_until(y1 - inset, &cells);
    }
    repeat_until(bottom, &ruled);
    repeat_until(bottom + border, &rim);
    repeat_until(height, &page);
    Canvas {
        width,
        scale: 1,
        inks,
        palette: Vec::new(),
    }
}

/// A faint dot, in the last tone of whatever it lands on.
fn add_speck(canvas: &mut Canvas, noise: &mut Random) {
    let width = canvas.width;
    let corner = noise.below(canvas.inks.len() / width - 1) * width + noise.below(width - 1);
    for at in [corner, corner + 1, corner + width, corner + width + 1] {
        let ink = &mut canvas.inks[at];
        if *ink < LINE {
            *ink = *ink / TONES * TONES + TONES - 1;
        }
    }
}

fn draw_start(
    canvas: &mut Canvas,
    frame: &Frame,
    start: Cell,
    inset: usize,
    font: &Font,
    percent_of_cell: usize,
) {
    let [x0, y0, x1, y1] = frame.cell_box(start);
    canvas.fill([x0 + inset, y0 + inset, x1 - inset, y1 - inset], START);
    let size = (x1 - x0).min(y1 - y0) * percent_of_cell / 100;
    let (left, top) = ((x0 + x1 - size) / 2, (y0 + y1 - size) / 2);
    for (y, coverages) in (top..).zip(font.letter(size).chunks_exact(size)) {
        let line = &mut canvas.inks[y * canvas.width + left..];
        line.iter_mut()
            .zip(coverages)
            .for_each(|(ink, coverage)| *ink = START + coverage);
    }
}
