//! Blows, both ways, and the shield.

use super::body::{apart, is_clear, towards};
use super::figures::{self, PUSH_SPEED, REEL, SHIELD_REST, STUN, SWING, WINDED};
use super::{Foe, Happening, Keys, Point, Pose, State, TILE, What, cell_of, middle};
use crate::engine::tally::Deed;
use crate::engine::tiles::Spot;
use crate::model::{Cell, Direction, Dungeon, Goal, Thing};

/// Whether the player's blow in a direction lands on a body at a point. No wall is struck through.
pub(crate) fn reaches(
    dungeon: &Dungeon,
    state: &State,
    direction: Direction,
    target: Point,
) -> bool {
    let (from, (dx, dy)) = (state.hero.point, direction.offset());
    let (x, y) = (target.0 - from.0, target.1 - from.1);
    let (ahead, aside) =
        (x * i64::from(dx) + y * i64::from(dy), x * i64::from(dy) + y * i64::from(dx));
    (-TILE / 4..=TILE * 8 / 5).contains(&ahead)
        && aside.abs() < TILE
        && is_clear(cell_of(from), cell_of(target), |cell| state.is_fenced(dungeon, cell))
}

/// Raises the shield and swings, as the keys say.
pub(super) fn attack(
    dungeon: &Dungeon,
    state: &mut State,
    keys: Keys,
    happenings: &mut Vec<Happening>,
) -> Deed {
    let hero = &mut state.hero;
    if keys.holds(Keys::SHIELD) && hero.shield > 0 && hero.shield_busy == 0 {
        hero.shield_busy = hero.shield * (1 + SHIELD_REST);
        happenings.push(What::Raised.at(hero.point));
    }
    let Some(direction) = keys.aim().filter(|_| hero.swing == 0) else { return Deed::Other };
    (hero.swing, hero.facing) = (SWING, direction);
    happenings.push(What::Swung.at(hero.point));
    let deed = strike_mobs(dungeon, state, direction, happenings);
    strike_props(dungeon, state, direction, happenings);
    deed
}

fn strike_mobs(
    dungeon: &Dungeon,
    state: &mut State,
    direction: Direction,
    happenings: &mut Vec<Happening>,
) -> Deed {
    let (from, damage) = (state.hero.point, figures::hero_damage(state.hero.weapon));
    let (mut foes, mut deed) = (std::mem::take(&mut state.stage.foes), Deed::Other);
    foes.retain_mut(|foe| {
        if !reaches(dungeon, state, direction, foe.point) {
            return true;
        }
        let about =
            |what: What| Happening { home: Some(foe.home), ..what.at(foe.point).to(foe.mob) };
        happenings.push(about(What::Hit).of(damage));
        if damage < foe.health {
            foe.health -= damage;
            if !dungeon[foe.mob].is_boss {
                foe.stun(from, STUN);
            }
            return true;
        }
        let points = figures::kill_points(dungeon, foe.mob);
        state.points += points;
        happenings.push(about(What::Slain).of(points));
        clear(dungeon, state, foe.home, cell_of(foe.point));
        if dungeon.game.goal == Some(Goal::Defeat(foe.mob)) {
            deed = Deed::Destroyed(foe.mob);
        }
        false
    });
    state.stage.foes = foes;
    deed
}

fn strike_props(
    dungeon: &Dungeon,
    state: &mut State,
    direction: Direction,
    happenings: &mut Vec<Happening>,
) {
    let ((x, y), damage) = (state.spot().cell, figures::hero_damage(state.hero.weapon));
    for cell in (y - 2..=y + 2).flat_map(|y| (x - 2..=x + 2).map(move |x| (x, y))) {
        if let Some(Thing::Prop(prop)) = (Spot { room: state.room, cell }).thing(dungeon)
            && !state.stage.cleared.contains(&cell)
            && reaches(dungeon, state, direction, middle(cell))
        {
            let dent = state.stage.dents.entry(cell).or_default();
            *dent = dent.saturating_add(damage);
            happenings.push(Happening {
                home: Some(cell),
                ..What::Hit.at(middle(cell)).to(prop).of(damage)
            });
            if Some(*dent) >= dungeon[prop].health {
                break_prop(dungeon, state, cell, happenings);
            }
        }
    }
}

pub(super) fn break_prop(
    dungeon: &Dungeon,
    state: &mut State,
    cell: Cell,
    happenings: &mut Vec<Happening>,
) {
    let thing = Spot { room: state.room, cell }.thing(dungeon).map(Into::into);
    happenings.push(Happening { home: Some(cell), thing, ..What::Broke.at(middle(cell)) });
    state.stage.dents.remove(&cell);
    clear(dungeon, state, cell, cell);
}

/// Marks what started on `home` as gone, and lets its drops fall on `cell`.
fn clear(dungeon: &Dungeon, state: &mut State, home: Cell, cell: Cell) {
    state.stage.cleared.insert(home);
    for &item in (Spot { room: state.room, cell: home }).loot(dungeon) {
        state.stage.drop_item(item, cell);
    }
}

/// Lets the mobs that touch the player hurt, or run into the shield.
pub(super) fn suffer(dungeon: &Dungeon, state: &mut State, happenings: &mut Vec<Happening>) {
    let hero = &mut state.hero;
    for foe in state.stage.foes.iter_mut().filter(|foe| foe.pose != Pose::Stunned) {
        // Two bodies that a wall parts are at least 160 apart.
        if apart(foe.point, hero.point) >= 155 {
            continue;
        } else if hero.is_shielded() {
            foe.stun(hero.point, if dungeon[foe.mob].is_boss { WINDED } else { 2 * STUN });
            happenings.push(What::Blocked.at(hero.point).to(foe.mob));
        } else if hero.reel == 0 {
            let damage = figures::mob_damage(dungeon, foe.mob).min(hero.health);
            (hero.health, hero.reel) = (hero.health - damage, REEL);
            hero.push = towards(foe.point, hero.point, PUSH_SPEED);
            happenings.push(What::Hurt.at(hero.point).to(foe.mob).of(damage));
        }
    }
}

impl Foe {
    fn stun(&mut self, from: Point, ticks: u32) {
        (self.pose, self.timer, self.sought) = (Pose::Stunned, ticks, None);
        self.push = towards(from, self.point, 2 * PUSH_SPEED);
        self.path.clear();
    }
}
