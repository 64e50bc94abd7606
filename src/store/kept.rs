//! Games that save themselves: endless ones, and those that a browser has left. Each has one row,
//! under a token, and a newer state replaces the older.

use rusqlite::{OptionalExtension, TransactionBehavior, params};

use super::Store;
use super::saves::parse;
use crate::engine::Save;

/// The seconds between two saves of an endless game that is being played.
pub(crate) const AUTOSAVE: u64 = 3;
/// How long a game is kept that is only put away.
const DAYS: i64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeping {
    /// A game that is put away, for [`DAYS`].
    Awhile,
    /// The endless game of whoever sits at this machine.
    Own,
    /// The endless game of someone who plays over the network.
    Guest,
}

impl Keeping {
    fn name(self) -> &'static str {
        ["awhile", "own", "guest"][self as usize]
    }
}

pub(crate) struct Kept {
    pub(crate) token: String,
    pub(crate) save: Save,
    /// The seconds since it was saved.
    pub(crate) away: u64,
}

impl Store {
    pub(crate) fn keep(&self, token: &str, save: &Save, keeping: Keeping) -> anyhow::Result<()> {
        self.write(|connection| {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            transaction.execute(
                "REPLACE INTO kept (dungeon, token, keeping, game) VALUES (?1, ?2, ?3, ?4)",
                params![self.dungeon, token, keeping.name(), serde_json::to_string(save)?],
            )?;
            transaction.execute(
                "DELETE FROM kept WHERE keeping = ?1 AND kept_at < unixepoch() - ?2",
                params![Keeping::Awhile.name(), DAYS * 86_400],
            )?;
            Ok(transaction.commit()?)
        })
    }

    pub(crate) fn kept(&self, token: &str) -> anyhow::Result<Option<Kept>> {
        self.read(|connection| {
            let query = "SELECT game, unixepoch('subsec') - kept_at FROM kept WHERE dungeon = ?1 AND token = ?2";
            let row: Option<(String, f64)> = connection.query_row(query, params![self.dungeon, token], |row| row.try_into()).optional()?;
            row.map(|(game, away)| Ok(Kept { token: token.into(), save: parse(&game)?, away: away as u64 })).transpose()
        })
    }

    /// The newest game of a sort whose token is wanted.
    pub(crate) fn newest_kept(
        &self,
        keeping: Keeping,
        is_wanted: impl Fn(&str) -> bool,
    ) -> anyhow::Result<Option<Kept>> {
        let tokens: Vec<String> = self.read(|connection| {
            let mut query = connection.prepare(
                "SELECT token FROM kept WHERE dungeon = ?1 AND keeping = ?2 ORDER BY kept_at DESC",
            )?;
            Ok(query
                .query_map(params![self.dungeon, keeping.name()], |row| row.get(0))?
                .collect::<Result<_, _>>()?)
        })?;
        tokens.iter().find(|token| is_wanted(token)).map_or(Ok(None), |token| self.kept(token))
    }

    pub(crate) fn discard(&self, token: &str) -> anyhow::Result<()> {
        self.read(|connection| {
            connection.execute(
                "DELETE FROM kept WHERE dungeon = ?1 AND token = ?2",
                params![self.dungeon, token],
            )?;
            Ok(())
        })
    }
}
