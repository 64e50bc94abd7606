//! All the tiles of a dungeon under one numbering, and shortest ways across them.

use super::graph::Marks;
use crate::engine::tiles::{Spot, Stride, stride};
use crate::model::{Direction, Dungeon, Goal};

pub(super) struct Ground<'a> {
    pub(super) dungeon: &'a Dungeon,
    /// The number of each room's first tile, and then how many tiles there are.
    firsts: Vec<usize>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(dungeon: &'a Dungeon) -> Self {
        let totals = dungeon.rooms().scan(0, |total, room| {
            *total += dungeon.floor(room).len();
            Some(*total)
        });
        Self { dungeon, firsts: [0].into_iter().chain(totals).collect() }
    }

    pub(super) fn len(&self) -> usize {
        self.firsts[self.firsts.len() - 1]
    }

    /// The spot must not be a wall.
    #[inline]
    pub(super) fn number(&self, spot: Spot) -> usize {
        self.firsts[spot.room.index()] + self.dungeon.floor(spot.room).index(spot.cell).unwrap_or(0)
    }
}

/// What a search does with a stride.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Takes it, and goes on from its end.
    Through,
    /// Leaves it alone.
    Shun,
    /// Takes it, and ends the search.
    Stop,
}

/// Searches breadth first, and reuses its memory from one search to the next.
pub(super) struct Pathfinder {
    seen: Marks,
    /// Each tile that was reached, with the place in this list that it was reached from, and the way.
    queue: Vec<(Spot, u32, Direction)>,
}

impl Pathfinder {
    pub(super) fn new(ground: &Ground<'_>) -> Self {
        Self { seen: Marks::new(ground.len()), queue: Vec::new() }
    }

    /// Offers each stride to a tile that is not yet reached, nearest first and with its distance.
    /// Returns the steps to where `judge` stopped it, if it did.
    pub(super) fn spread(
        &mut self,
        ground: &Ground<'_>,
        from: Spot,
        mut judge: impl FnMut(Stride, u32) -> Reach,
    ) -> Option<Vec<Direction>> {
        let dungeon = ground.dungeon;
        self.seen.clear();
        self.seen.insert(ground.number(from));
        self.queue.clear();
        self.queue.push((from, 0, Direction::North));
        let (mut distance, mut level_end, mut done) = (1, 1, 0);
        while let Some(&(spot, ..)) = self.queue.get(done) {
            if done == level_end {
                (distance, level_end) = (distance + 1, self.queue.len());
            }
            let floor = dungeon.floor(spot.room);
            for direction in Direction::COMPASS
                .into_iter()
                .filter(|_| dungeon.game.goal != Some(Goal::Reach(spot.room)))
            {
                let Some(stride) = stride(dungeon, floor, spot, direction) else { continue };
                let number = ground.number(stride.to);
                let verdict =
                    if self.seen.contains(number) { Reach::Shun } else { judge(stride, distance) };
                if verdict != Reach::Shun {
                    self.seen.insert(number);
                    self.queue.push((stride.to, done as u32, direction));
                }
                if verdict == Reach::Stop {
                    let places = std::iter::successors(Some(self.queue.len() - 1), |&place| {
                        Some(self.queue[place].1 as usize)
                    });
                    let mut steps: Vec<Direction> = places
                        .take_while(|&place| place > 0)
                        .map(|place| self.queue[place].2)
                        .collect();
                    steps.reverse();
                    return Some(steps);
                }
            }
            done += 1;
        }
        None
    }

    /// How many tiles the last search reached.
    pub(super) fn work(&self) -> usize {
        self.queue.len()
    }
}
