//! Square bodies that move among square tiles.

use crate::model::{Cell, Direction};

/// The side of a tile. A place is a [`Point`] in these units.
pub(crate) const TILE: i64 = 240;
/// Half the side of a body.
const HALF: i64 = 80;

pub(crate) type Point = (i64, i64);

pub(crate) fn cell_of((x, y): Point) -> Cell {
    (x.div_euclid(TILE) as i32, y.div_euclid(TILE) as i32)
}

pub(crate) fn middle((x, y): Cell) -> Point {
    (i64::from(x) * TILE + TILE / 2, i64::from(y) * TILE + TILE / 2)
}

/// The greater of the distances across and down.
pub(crate) fn apart(a: Point, b: Point) -> i64 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

/// A step of this length from one point towards another.
pub(super) fn towards(from: Point, to: Point, length: i64) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let distance = (dx * dx + dy * dy).isqrt().max(1);
    (dx * length / distance, dy * length / distance)
}

/// A step as up to two steps along the axes.
pub(super) fn legs((dx, dy): Point) -> impl Iterator<Item = (Direction, i64)> {
    let across = if dx < 0 { Direction::West } else { Direction::East };
    let down = if dy < 0 { Direction::North } else { Direction::South };
    [(across, dx.abs()), (down, dy.abs())].into_iter().filter(|&(_, length)| length > 0)
}

/// Moves a body by less than half a tile, and returns where it gets to and the tile straight ahead
/// if that stops it. With `slips`, a body that only catches a corner is steered round it.
pub(super) fn advance(
    (x, y): Point,
    direction: Direction,
    length: i64,
    slips: bool,
    is_solid: impl Fn(Cell) -> bool,
) -> (Point, Option<Cell>) {
    let (dx, dy) = direction.offset();
    let (dx, dy) = (i64::from(dx), i64::from(dy));
    let next = (x + dx * length, y + dy * length);
    let front = |(x, y): Point, side: i64| {
        cell_of((x + (dx + side * dy) * HALF, y + (dy + side * dx) * HALF))
    };
    let ahead = front(next, 0);
    // A body may already reach over stairs or an edge, where only its own will takes it further.
    if cell_of(next) != cell_of((x, y)) && is_solid(cell_of(next)) {
        return ((x, y), Some(cell_of(next)));
    }
    if ahead == front((x, y), 0) || !is_solid(front(next, -1)) && !is_solid(front(next, 1)) {
        return (next, None);
    }
    let (lane_x, lane_y) = middle(cell_of((x, y)));
    let slack = TILE / 2 - HALF - 1;
    let slip = if slips && !is_solid(ahead) { length } else { 0 };
    let steer = |own: i64, lane: i64| own + (lane - own).clamp(-slip, slip);
    let stopped = if dx == 0 {
        (steer(x, lane_x), lane_y + dy * slack)
    } else {
        (lane_x + dx * slack, steer(y, lane_y))
    };
    (stopped, Some(ahead).filter(|&ahead| is_solid(ahead)))
}

/// Moves a body by a step in any direction, sliding along what stops it.
pub(super) fn slide(from: Point, step: Point, is_solid: impl Fn(Cell) -> bool) -> Point {
    let longest = step.0.abs().max(step.1.abs());
    legs(step).fold(from, |point, (direction, length)| {
        advance(point, direction, length, length == longest, &is_solid).0
    })
}

/// Whether a way with at most one turn joins two tiles. Neither of them counts as solid.
pub(super) fn is_clear(from: Cell, to: Cell, is_solid: impl Fn(Cell) -> bool) -> bool {
    let span = |a: i32, b: i32| a.min(b)..=a.max(b);
    [(to.0, from.1), (from.0, to.1)].into_iter().any(|corner| {
        let across = span(from.0, to.0).map(|x| (x, corner.1));
        let down = span(from.1, to.1).map(|y| (corner.0, y));
        across.chain(down).all(|cell| cell == from || cell == to || !is_solid(cell))
    })
}
