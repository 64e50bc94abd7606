use super::{Context, Lint};
use crate::model::kinds::room::MOB;
use crate::model::{MobId, Namespace};
use crate::syntax::{Code, Diagnostic, Severity};

pub(super) static LINT: Lint = Lint {
    code: Code {
        name: "unbeatable-mob",
        severity: Severity::Warning,
        summary: "No class can come to a mob with a weapon that wins.",
        why: "The items in its room can never be picked up. A weapon must do strictly more damage \
            than the mob's power, and a Warrior adds 20. A weapon counts only if it can be \
            lifted, won and carried there.",
        wrong: "define Weapon\n    name: Club\n    weight: 2\n    damage: 10\nend\n\
            define Mob\n    name: Ogre\n    power: 30\nend\n\
            define Room\n    name: Hall\n    items: Club\nend\n\
            define Room\n    name: Crypt\n    mob: Ogre\nend\n\
            Hall NORTH Crypt (both ways)",
        right: "define Weapon\n    name: Club\n    weight: 2\n    damage: 11\nend\n\
            define Mob\n    name: Ogre\n    power: 30\nend\n\
            define Room\n    name: Hall\n    items: Club\nend\n\
            define Room\n    name: Crypt\n    mob: Ogre\nend\n\
            Hall NORTH Crypt (both ways)",
    },
    run,
};

fn run(cx: &Context<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(reach), dungeon) = (&cx.reach, cx.dungeon) else { return };
    for room in dungeon.rooms().filter(|&room| reach.entered[cx.zone(room)]) {
        let strongest = reach.strongest[cx.zone(room)];
        let stands = |mob: MobId| {
            strongest.is_none_or(|armed| !armed.class.beats(armed.damage, dungeon[mob].power))
        };
        if !dungeon.mobs_in(room).iter().any(|&mob| stands(mob)) {
            continue;
        }
        let help = strongest.map_or("no weapon can be brought here".into(), |armed| {
            let (weapon, strike) = (cx.quoted(armed.weapon), armed.class.strike(armed.damage));
            format!("the strongest weapon that can be brought here is {weapon}, which does {strike} damage for a {}", armed.class.name())
        });
        let mentions = cx.model.origins.mentions_within(cx.value_span(room, &MOB)).iter();
        for mention in mentions.filter(|mention| mention.symbol.namespace == Namespace::Mob) {
            let mob = MobId::from(mention.symbol.index);
            if stands(mob) {
                let message = format!(
                    "no class can beat {}, whose power is {}",
                    cx.quoted(mob),
                    dungeon[mob].power
                );
                let mut warning = Diagnostic::new(&LINT.code, mention.span, message).help(&help);
                warning.related =
                    strongest.map(|armed| (cx.name_span(armed.weapon), "that weapon".into()));
                found.push(warning);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::marked;

    #[test]
    fn it_names_the_strongest_weapon() {
        marked(
            "
            define Weapon / name: Club / weight: 1 / damage: 5 / end
            define Weapon / name: Maul / weight: 25 / damage: 40 / end
            define Mob / name: Ogre / power: 40 / end / define Mob / name: Rat / power: 39 / end
            define Room / name: A / items: Club, Maul / end / A EAST B (both ways)
            define Room / name: B
                mob: Rat, Ogre
                #         ^^^^ unbeatable-mob: `Maul`, which does 40 damage for a Dwarf
            end",
        );
    }
}
