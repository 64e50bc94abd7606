//! The ways out of a room.

use std::fmt;

/// In alphabetical order, which is how the game lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    East,
    North,
    South,
    West,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::North, Self::South, Self::West];
    pub(crate) const COUNT: usize = Self::ALL.len();

    #[inline]
    pub(crate) fn parse(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::East => "EAST",
            Self::North => "NORTH",
            Self::South => "SOUTH",
            Self::West => "WEST",
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::East => Self::West,
            Self::North => Self::South,
            Self::South => Self::North,
            Self::West => Self::East,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
