//! Everywhere that any play gets to, and with what.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::explorer::Explorer;
use super::network::{Kit, Network};
use crate::authoring::budget::{Budget, Spent};
use crate::engine::Class;
use crate::model::ItemId;

/// A weapon in the hands of a class.
#[derive(Clone, Copy, Debug)]
pub(in crate::authoring) struct Armed {
    pub(in crate::authoring) class: Class,
    pub(in crate::authoring) damage: i64,
    pub(in crate::authoring) weapon: ItemId,
}

pub(in crate::authoring) struct Reach {
    /// For each zone.
    pub(in crate::authoring) entered: Vec<bool>,
    /// For each zone, the hardest blow that can be brought there.
    pub(in crate::authoring) strongest: Vec<Option<Armed>>,
    /// For each link, whether any play passes it.
    pub(in crate::authoring) passed: Vec<bool>,
    /// The classes that can meet the goal.
    pub(in crate::authoring) winners: Vec<Class>,
    /// For each class, the best kit that can be brought to the start, and the zones it can then roam.
    pub(in crate::authoring) homes: Vec<(Kit, Vec<u32>)>,
}

impl Reach {
    /// Without doors this is near-linear, and never runs out.
    pub(in crate::authoring) fn explore(network: &Network) -> Result<Self, Spent> {
        let mut budget = if network.keys == 0 && !network.has_mobs_in_the_way {
            Budget::steps(u64::MAX)
        } else {
            super::budget(network.places())
        };
        let mut reach = Self {
            entered: vec![false; network.zones()],
            strongest: vec![None; network.zones()],
            passed: vec![false; network.links.len()],
            winners: Vec::new(),
            homes: Vec::new(),
        };
        let mut explorer = Explorer::new(network);
        for &class in network.classes {
            reach.add_class(network, &mut explorer, class, &mut budget)?;
        }
        Ok(reach)
    }

    fn add_class(
        &mut self,
        network: &Network,
        explorer: &mut Explorer<'_>,
        class: Class,
        budget: &mut Budget<'_>,
    ) -> Result<(), Spent> {
        let mut kits = vec![network.empty_kit(class)];
        // For each zone, a chain through `visits` of the kits that it was explored with.
        let mut last_visit: Vec<Option<u32>> = vec![None; network.zones()];
        let mut visits: Vec<(u32, Option<u32>)> = Vec::new();
        let mut home = (kits[0].clone(), Vec::new());
        // Upstream first and the best kit first, so that most later arrivals bring nothing new.
        let mut queue = BinaryHeap::from([(0, 0, None, Reverse(network.start), 0_u32)]);
        while let Some((.., Reverse(zone), arrival)) = queue.pop() {
            let mut kit = kits[arrival as usize].clone();
            let mut earlier =
                std::iter::successors(last_visit[zone as usize], |&visit| visits[visit as usize].1);
            let mut looks = 0;
            let is_covered = earlier.any(|visit| {
                looks += 1;
                kits[visits[visit as usize].0 as usize].covers(&kit)
            });
            budget.spend((1 + looks) * (1 + network.keys / 64))?;
            if is_covered {
                continue;
            }
            let zones = explorer.saturate(zone, &mut kit, budget)?;
            if kit != kits[kits.len() - 1] {
                kits.push(kit.clone());
            }
            let number = kits.len() as u32 - 1;
            for &zone in &zones {
                visits.push((number, last_visit[zone as usize].replace(visits.len() as u32)));
                self.enter(network, zone, &kit);
            }
            let rank = |zone: u32| {
                (
                    network.province_of[zone as usize],
                    kit.keys.count_ones(..),
                    kit.damage(),
                    Reverse(zone),
                    number,
                )
            };
            queue.extend(explorer.onward(&zones, &kit).into_iter().map(rank));
            if !self.winners.contains(&class) && network.is_won(&zones, &kit) {
                self.winners.push(class);
            }
            if zones.binary_search(&network.start).is_ok() && kit.covers(&home.0) {
                home = (kit, zones);
            }
        }
        self.homes.push(home);
        Ok(())
    }

    fn enter(&mut self, network: &Network, zone: u32, kit: &Kit) {
        self.entered[zone as usize] = true;
        let (class, strongest) = (kit.class, &mut self.strongest[zone as usize]);
        if let Some((damage, weapon)) = kit.weapon
            && strongest.is_none_or(|other| class.strike(damage) > other.class.strike(other.damage))
        {
            *strongest = Some(Armed { class, damage, weapon });
        }
        for &link in network.leaving.of(zone) {
            self.passed[link as usize] |= kit.passes(network.links[link as usize].gate);
        }
    }
}
