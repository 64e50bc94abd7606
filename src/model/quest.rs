//! What a quest adds to a classic dungeon.

use super::names::fold;
use super::sprites::Outfit;
use super::{ItemId, MobId, RoomId, Text};

/// The `Game` block. A file without one has the default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    pub(crate) is_written: bool,
    pub(crate) title: Text,
    pub(crate) author: Text,
    pub(crate) intro: Text,
    pub(crate) won: Text,
    pub(crate) lost: Text,
    pub(crate) mode: Mode,
    pub(crate) goal: Option<Goal>,
    pub(crate) coins: Option<u64>,
    pub(crate) is_maze: bool,
    pub(crate) health: Option<u64>,
    pub(crate) outfits: Vec<Outfit>,
}

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Rooms,
    Tiles,
    Action,
    Endless,
}

impl Mode {
    pub(crate) const ALL: [Self; 4] = [Self::Rooms, Self::Tiles, Self::Action, Self::Endless];
    pub(crate) const NAMES: &[&str] = &["rooms", "tiles", "action", "endless"];

    pub(crate) fn is_on_floors(self) -> bool {
        matches!(self, Self::Tiles | Self::Action)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub(crate) fn parse(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(word))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    CollectAll,
    Reach(RoomId),
    Defeat(MobId),
}

#[derive(Clone, Debug)]
pub(crate) struct Door {
    pub(crate) description: Text,
    pub(crate) ends: Option<[RoomId; 2]>,
    pub(crate) key: Option<ItemId>,
    /// How many open it, in place of a key.
    pub(crate) buttons: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Portal {
    pub(crate) description: Text,
    pub(crate) ends: Option<[RoomId; 2]>,
    /// The rooms of its two tiles, if it has no `between`. It then exists only on floors.
    pub(crate) drawn_ends: Option<[RoomId; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Difficulty {
    pub(crate) moves: Option<u64>,
    pub(crate) seconds: Option<u64>,
}

/// Red, green and blue. It is shown as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let [red, green, blue, _] =
            csscolorparser::parse(&fold(text).replace(' ', "")).ok()?.to_rgba8();
        Some(Self([red, green, blue]))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
