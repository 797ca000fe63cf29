//! The Gomoku board as a picture.

use ratatui::layout::{Margin, Rect, Size};

use super::marks::{Mark, Role, Sign, marks};
use super::{colour, column_label, is_star_point, row_label};
use crate::app::Input;
use crate::games::gomoku::{Gomoku, Stone};
use crate::games::{self, Point};
use crate::ui::Picture;
use crate::ui::animation::{Animations, fixed_random};
use crate::ui::boards::Scene;
use crate::ui::canvas::Canvas;
use crate::ui::drawing::{Drawing, Paint, Xy, middle_of, tint, xy};
use crate::ui::look::{Look, Theme, mix};

// These lengths are in units of the distance between two grid lines.
pub(in crate::ui) const MARGIN: f32 = 1.1;
const LABEL_DISTANCE: f32 = 0.77;
pub(in crate::ui) const STONE_RADIUS: f32 = 0.465;

/// The largest side of the picture, in pixels. A larger one would be slow to send.
const MAX_SIDE: u16 = 2400;

/// The positions of the grid lines. They are on whole pixels, so that they stay sharp.
struct Grid {
    board: games::Size,
    /// The top left point.
    first: Xy,
    pitch: f32,
    line_width: f32,
}

impl Grid {
    fn within(pixels: Rect, board: games::Size) -> Self {
        let (width, height) = (f32::from(pixels.width), f32::from(pixels.height));
        let (across, down) = (f32::from(board.columns() - 1), f32::from(board.rows() - 1));
        let pitch = f32::min(
            width / (across + 2.0 * MARGIN),
            height / (down + 2.0 * MARGIN),
        )
        .floor();
        let line_width = (pitch / 40.0).round().max(1.0);
        let start = |edge: u16, spare: f32| {
            f32::from(edge) + ((spare - line_width) / 2.0).round() + line_width / 2.0
        };
        Self {
            board,
            first: xy(
                start(pixels.x, width - across * pitch),
                start(pixels.y, height - down * pitch),
            ),
            pitch,
            line_width,
        }
    }

    fn at(&self, point: Point) -> Xy {
        self.first
            + xy(
                f32::from(point.column) * self.pitch,
                f32::from(point.row) * self.pitch,
            )
    }

    fn nearest(&self, at: Xy) -> Option<Point> {
        let line = |offset: f32| u8::try_from((offset / self.pitch).round() as i32).ok();
        let point = Point::new(line(at.y - self.first.y)?, line(at.x - self.first.x)?);
        self.board.contains(point).then_some(point)
    }
}

/// The largest board that fits `room`.
pub(crate) fn sketch_size(game: &Gomoku, room: Size) -> Size {
    let pitches = |lines: u8| f32::from(lines - 1) + 2.0 * MARGIN;
    let (across, down) = (pitches(game.size().columns()), pitches(game.size().rows()));
    let pitch = f32::min(
        f32::from(room.width) / across,
        f32::from(room.height) / down,
    );
    Size::new(
        (across * pitch).round() as u16,
        (down * pitch).round() as u16,
    )
}

/// The size of the picture in cells. `None` if the mouse could not reach every point.
pub(super) fn measure(game: &Gomoku, room: Size, cell: Size) -> Option<Size> {
    let side = |cells: u16, pixels: u16| cells.min(MAX_SIDE / pixels) * pixels;
    let pixels = sketch_size(
        game,
        Size::new(side(room.width, cell.width), side(room.height, cell.height)),
    );
    let pitch = Grid::within(pixels.into(), game.size()).pitch;
    let cells = Size::new(
        pixels.width.div_ceil(cell.width),
        pixels.height.div_ceil(cell.height),
    );
    (pitch >= f32::from(cell.height.max(cell.width))).then_some(cells)
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, cell: Size, game: &Gomoku, scene: &Scene) {
    let size = Size::new(area.width * cell.width, area.height * cell.height);
    let look = canvas.look.for_pictures();
    let mut drawing = Drawing::new(size, look.theme.wood);
    let animations = canvas.animations();
    sketch(&mut drawing, size.into(), game, scene, &look, animations);
    let picture = Picture {
        area,
        cell,
        drawing,
    };

    let grid = Grid::within(size.into(), game.size());
    for at in area.positions().filter(|_| scene.cursor.is_some()) {
        let place = Rect::new(at.x, at.y, 1, 1);
        if let Some(point) = grid.nearest(middle_of(picture.pixel_area_of(place))) {
            canvas.target(place, Input::Move(point.into()));
        }
    }
    canvas.show(picture);
}

pub(crate) fn sketch(
    drawing: &mut Drawing,
    pixels: Rect,
    game: &Gomoku,
    scene: &Scene,
    look: &Look,
    animations: &Animations,
) {
    let (theme, grid) = (&look.theme, Grid::within(pixels, game.size()));
    sketch_wood(drawing, pixels, grid.pitch, theme);
    if let Some(reach) = scene.zone {
        let centre = grid.at(game.size().centre());
        let half = (f32::from(reach) + 0.5) * grid.pitch;
        let corners = [(-half, -half), (half, -half), (half, half), (-half, half)];
        drawing.polygon(
            &corners.map(|(x, y)| centre + xy(x, y)),
            super::zone_colour(theme),
        );
    }
    sketch_lines(drawing, &grid, theme);
    sketch_coordinates(drawing, &grid, scene, look);

    let marks = marks(game, scene, look, animations);
    let radius = grid.pitch * STONE_RADIUS;
    for &(point, mark) in &marks {
        if let Mark::Stone {
            stone,
            role: Role::Lit,
            ..
        } = mark
        {
            let halo = if stone == Stone::Black {
                theme.glow
            } else {
                mix(theme.alert, theme.bad, 0.3)
            };
            drawing.disc(grid.at(point), radius * 1.22, halo);
        } else if matches!(mark, Mark::Stone { role, .. } if role != Role::Suggested) {
            sketch_shadow(drawing, grid.at(point), radius, theme);
        }
    }
    for &(point, mark) in &marks {
        let at = grid.at(point);
        match mark {
            Mark::Sign(sign) => sketch_sign(drawing, at, radius, sign, theme),
            Mark::Stone {
                stone,
                role: Role::Suggested,
                ..
            } => sketch_translucent_stone(drawing, at, radius, stone, 0.72, theme),
            Mark::Stone { stone, .. } if scene.is_last(point) => sketch_stone(
                drawing,
                at,
                radius * (0.7 + 0.3 * animations.move_progress()),
                stone,
                theme,
            ),
            Mark::Stone { stone, .. } => sketch_stone(drawing, at, radius, stone, theme),
        }
    }
    for row in game.winning_rows() {
        let ends = [row[0], row[row.len() - 1]].map(|end| grid.at(end));
        let (progress, colour) = (
            animations.strike_progress(),
            mix(theme.alert, theme.bad, 0.3),
        );
        drawing.strike(ends, progress, grid.pitch * 0.16, colour, theme.glow);
    }
    for &(point, mark) in &marks {
        if let Mark::Stone {
            stone,
            role,
            number,
        } = mark
        {
            let at = grid.at(point);
            sketch_face(drawing, at, radius, (stone, role, number), theme);
        }
    }
    if let Some((point, seat)) = scene.cursor {
        if marks.iter().all(|&(marked, _)| marked != point) {
            let stone = game.stone_of(seat);
            sketch_translucent_stone(drawing, grid.at(point), radius, stone, 0.42, theme);
        }
        sketch_cursor(drawing, grid.at(point), grid.pitch, theme);
    }
}

fn sketch_wood(drawing: &mut Drawing, pixels: Rect, pitch: f32, theme: &Theme) {
    const STREAKS: u16 = 56;
    const BENDS: u16 = 12;
    let rim = (pitch / 16.0).ceil() as u16;
    let face = pixels.inner(Margin::new(rim, rim));
    drawing.block(pixels, 0.0, mix(theme.wood, theme.grid, 0.6));
    drawing.block(face, 0.0, theme.wood);
    // The wood grain is horizontal, because long runs of one colour compress well.
    let (width, height) = (f32::from(face.width), f32::from(face.height));
    for streak in 1..STREAKS {
        let luck = |salt: u16| fixed_random(streak * 4 + salt);
        let spacing = height / f32::from(STREAKS);
        let bend = |step: u16| {
            let along = f32::from(step) / f32::from(BENDS);
            let sway = (along * 4.0 + f32::from(streak) * 0.17 + luck(0)).sin() * 0.45
                + luck(1) * 0.5
                - 0.25;
            xy(
                f32::from(face.x) + along * width,
                f32::from(face.y) + (f32::from(streak) + sway) * spacing,
            )
        };
        // A streak swells in the middle and fades to nothing at both ends.
        let swell = |step: u16| {
            let along = f32::from(step) / f32::from(BENDS);
            xy(
                0.0,
                spacing
                    * (0.08 + 0.5 * luck(2).powi(2))
                    * (along * 3.0 + luck(3) * 6.0).sin().abs(),
            )
        };
        let back = (0..=BENDS).rev().map(|step| bend(step) + swell(step));
        let outline: Vec<Xy> = (0..=BENDS).map(bend).chain(back).collect();
        let shade = match streak % 3 {
            0 => mix(theme.wood, theme.white, 0.07),
            _ => mix(theme.wood, theme.grid, 0.09),
        };
        drawing.polygon(&outline, shade);
    }
}

fn sketch_lines(drawing: &mut Drawing, grid: &Grid, theme: &Theme) {
    let (board, ink) = (grid.board, mix(theme.grid, theme.ink, 0.35));
    let (last_row, last_column) = (board.rows() - 1, board.columns() - 1);
    let rows = (0..=last_row).map(|row| [Point::new(row, 0), Point::new(row, last_column)]);
    let columns =
        (0..=last_column).map(|column| [Point::new(0, column), Point::new(last_row, column)]);
    for ends in rows.chain(columns) {
        drawing.line(&ends.map(|end| grid.at(end)), grid.line_width, ink);
    }
    for point in board.points().filter(|&point| is_star_point(board, point)) {
        drawing.disc(grid.at(point), grid.pitch * 0.07 + grid.line_width, ink);
    }
}

fn sketch_coordinates(drawing: &mut Drawing, grid: &Grid, scene: &Scene, look: &Look) {
    const MIN_LEGIBLE: f32 = 10.0;
    let (board, theme) = (grid.board, look.theme);
    let cursor = scene.cursor.map(|(point, _)| point);
    let size = (grid.pitch * 0.33).max(MIN_LEGIBLE);
    let away = grid.pitch * LABEL_DISTANCE;
    let mut label_ends = |text: String, [near, far]: [Point; 2], outward: Xy, is_current: bool| {
        for at in [grid.at(near) - outward, grid.at(far) + outward] {
            let ink = if is_current {
                drawing.disc(at, size * 0.72, theme.cursor);
                theme.white
            } else {
                mix(theme.ink, theme.grid, 0.3)
            };
            drawing.label(&text, at, size, ink);
        }
    };
    for row in 0..board.rows() {
        let ends = [0, board.columns() - 1].map(|column| Point::new(row, column));
        let is_current = cursor.is_some_and(|cursor| cursor.row == row);
        label_ends(
            row_label(board, row, look.coordinates),
            ends,
            xy(away, 0.0),
            is_current,
        );
    }
    for column in 0..board.columns() {
        let ends = [0, board.rows() - 1].map(|row| Point::new(row, column));
        let is_current = cursor.is_some_and(|cursor| cursor.column == column);
        label_ends(column_label(column), ends, xy(0.0, away), is_current);
    }
}

fn sketch_shadow(drawing: &mut Drawing, at: Xy, radius: f32, theme: &Theme) {
    let (centre, radius) = (at + xy(radius * 0.1, radius * 0.14), radius * 1.14);
    let stops = [(0.0, 0.5), (0.72, 0.42), (1.0, 0.0)]
        .map(|(offset, opacity)| (offset, tint(theme.ink, opacity)));
    drawing.disc(
        centre,
        radius,
        Paint::Glow {
            centre,
            radius,
            stops,
        },
    );
}

/// Draws a stone that is lit from the upper left.
pub(crate) fn sketch_stone(
    drawing: &mut Drawing,
    at: Xy,
    radius: f32,
    stone: Stone,
    theme: &Theme,
) {
    let (own, other) = (colour(theme, stone), colour(theme, stone.other()));
    let shades = match stone {
        Stone::Black => [(0.0, 0.42), (0.4, 0.11), (0.85, 0.0)],
        Stone::White => [(0.0, 0.0), (0.5, 0.03), (1.0, 0.26)],
    };
    let light = Paint::Glow {
        centre: at - xy(radius * 0.33, radius * 0.38),
        radius: radius * 1.5,
        stops: shades.map(|(offset, amount)| (offset, tint(mix(own, other, amount), 1.0))),
    };
    drawing.disc(at, radius, light);
}

/// Draws a translucent stone.
fn sketch_translucent_stone(
    drawing: &mut Drawing,
    at: Xy,
    radius: f32,
    stone: Stone,
    opacity: f32,
    theme: &Theme,
) {
    // White needs more opacity, because it is much closer to the colour of the wood.
    let opacity = if stone == Stone::White {
        opacity + 0.14
    } else {
        opacity
    };
    drawing.disc(at, radius * 0.94, tint(colour(theme, stone), opacity));
}

/// A stone's number, or the dot of the last move.
fn sketch_face(
    drawing: &mut Drawing,
    at: Xy,
    radius: f32,
    (stone, role, number): (Stone, Role, Option<usize>),
    theme: &Theme,
) {
    let accent = match stone {
        Stone::Black => theme.glow,
        Stone::White => mix(theme.alert, theme.bad, 0.3),
    };
    let Some(number) = number else {
        if role == Role::Last {
            drawing.disc(at, radius * 0.27, accent);
        }
        return;
    };
    if role == Role::Winning {
        sketch_stone(drawing, at, radius, stone, theme);
    }
    if matches!(role, Role::Last | Role::Winning) {
        drawing.ring(at, radius * 0.9, radius * 0.16, accent);
    }
    let size = radius * if number < 100 { 1.1 } else { 0.84 };
    drawing.label(number, at, size, colour(theme, stone.other()));
}

pub(in crate::ui) fn sketch_sign(
    drawing: &mut Drawing,
    at: Xy,
    radius: f32,
    sign: Sign,
    theme: &Theme,
) {
    let red = mix(theme.alert, theme.bad, 0.2);
    match sign {
        Sign::Hint => {
            drawing.disc(at, radius * 0.86, theme.glow);
            drawing.ring(at, radius * 0.56, radius * 0.15, theme.ink);
            drawing.disc(at, radius * 0.2, theme.ink);
        }
        Sign::Candidate(rank) => {
            drawing.disc(at, radius * if rank == 0 { 0.92 } else { 0.76 }, theme.glow);
            drawing.label(sign.symbol(), at, radius * 1.2, theme.ink);
        }
        Sign::Branch(_) => drawing.disc(at, radius * 0.36, sign.ink(theme)),
        Sign::Named(stone, letter) => {
            drawing.disc(at, radius * 0.58, sign.ink(theme));
            drawing.label(letter, at, radius, super::colour(theme, stone.other()));
        }
        Sign::Foul => drawing.cross(at, radius * 0.48, radius * 0.26, red),
        Sign::Mistake | Sign::Warning => {
            drawing.disc(at, radius * 0.72, red);
            drawing.label(sign.symbol(), at, radius * 1.2, theme.white);
        }
    }
}

/// Four corners, which show on a stone as well as on the wood.
fn sketch_cursor(drawing: &mut Drawing, at: Xy, pitch: f32, theme: &Theme) {
    let (reach, bend) = (pitch * 0.47, pitch * 0.25);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let corner = [(reach, bend), (reach, reach), (bend, reach)]
            .map(|(across, down)| at + xy(x * across, y * down));
        drawing.line(&corner, (pitch * 0.07).max(2.0), theme.cursor);
    }
}
