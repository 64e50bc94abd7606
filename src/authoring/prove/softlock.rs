//! Links that turn a game that can be won into one that cannot.
//!
//! Only a link with no plain way back can do that. Each such link is first tried with the least
//! that a player can have there. For the rest, a search goes through what players may have picked
//! up or left lying, the least first.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::explorer::Explorer;
use super::network::{Gate, Kit, Link, Network};
use super::reach::Reach;
use crate::authoring::budget::{Budget, Spent};
use crate::engine::Class;
use crate::model::ItemId;

#[derive(Clone, Copy, Debug)]
pub(in crate::authoring) enum Step {
    Take { place: u32, item: Option<ItemId> },
    Cross(Link),
}

pub(in crate::authoring) struct Softlock {
    pub(in crate::authoring) class: Class,
    pub(in crate::authoring) link: Link,
    /// What leads to the link. `None` once the budget allows no more of these lists.
    pub(in crate::authoring) steps: Option<Vec<Step>>,
}

/// Adds the softlocks to `found`. On `Err` there may be more.
pub(in crate::authoring) fn softlocks(
    network: &Network,
    reach: &Reach,
    found: &mut Vec<Softlock>,
) -> Result<(), Spent> {
    let mut open: Vec<bool> = reach
        .passed
        .iter()
        .zip(&network.has_way_back)
        .map(|(&passed, &back)| passed && !back)
        .collect();
    let mut search = Search { network, explorer: Explorer::new(network), found, listed: 0 };
    let mut budget = super::budget(8 * network.places());
    let mut outcome = Ok(());
    for (done, &class) in reach.winners.iter().enumerate() {
        if open.contains(&true) {
            let share = 1.0 / (reach.winners.len() - done) as f64;
            outcome = outcome
                .and(budget.share(share, |budget| search.for_class(class, &mut open, budget)));
        }
    }
    if open.contains(&true) { outcome } else { Ok(()) }
}

struct Search<'a> {
    network: &'a Network,
    explorer: Explorer<'a>,
    found: &'a mut Vec<Softlock>,
    /// How many steps have been listed. The lists of many softlocks would be quadratic.
    listed: usize,
}

impl Search<'_> {
    const MOST_LISTED: usize = 200_000;

    /// `open` marks the links that may be softlocks and are not yet shown to be.
    fn for_class(
        &mut self,
        class: Class,
        open: &mut [bool],
        budget: &mut Budget<'_>,
    ) -> Result<(), Spent> {
        let network = self.network;
        let least = self.least_kits(class, budget)?;
        let mut suspects = FxHashSet::default();
        for (number, link) in network.links.iter().enumerate().filter(|&(number, _)| open[number]) {
            if let Some(kit) = &least[network.zone(link.from) as usize]
                && !self.explorer.can_win(
                    network.zone(link.to),
                    &with_key(kit, link.gate),
                    budget,
                )?
            {
                suspects.insert(number);
            }
        }

        let first = (network.start, network.empty_kit(class));
        let mut seen = FxHashSet::from_iter([first.clone()]);
        // Each state, with the state and the step that led to it.
        let mut states: Vec<(_, Option<(usize, Step)>)> = vec![(first, None)];
        let mut done = 0;
        while done < states.len() && !suspects.is_empty() {
            let (zone, kit) = states[done].0.clone();
            let (caches, links) = (network.caches.of(zone), network.leaving.of(zone));
            budget.spend((caches.len() + links.len()) * (8 + network.keys / 16))?;
            let mut next = Vec::new();
            for &number in links {
                let (number, link) = (number as usize, network.links[number as usize]);
                let to = network.zone(link.to);
                if !kit.passes(link.gate) {
                    continue;
                } else if self.explorer.can_win(to, &kit, budget)? {
                    next.push(((to, kit.clone()), Step::Cross(link)));
                } else if suspects.remove(&number) {
                    open[number] = false;
                    let trail =
                        std::iter::successors(states[done].1, |&(before, _)| states[before].1);
                    let mut steps = (self.listed < Self::MOST_LISTED)
                        .then(|| trail.map(|(_, step)| step).collect::<Vec<_>>());
                    steps.iter_mut().for_each(|steps| steps.reverse());
                    self.listed += steps.as_ref().map_or(0, Vec::len);
                    self.found.push(Softlock { class, link, steps });
                }
            }
            for cache in caches.iter().filter(|cache| kit.wants(cache)) {
                let mut richer = kit.clone();
                richer.take(cache);
                next.push(((zone, richer), Step::Take { place: cache.place, item: cache.item }));
            }
            let new = next.into_iter().filter(|(state, _)| seen.insert(state.clone()));
            states.extend(new.map(|(state, step)| (state, Some((done, step)))));
            done += 1;
        }
        Ok(())
    }

    /// For each zone, the keys that every route to it needs.
    fn least_kits(&self, class: Class, budget: &mut Budget<'_>) -> Result<Vec<Option<Kit>>, Spent> {
        let network = self.network;
        let mut least: Vec<Option<Kit>> = vec![None; network.zones()];
        let mut queue = VecDeque::from([(network.start, network.empty_kit(class))]);
        while let Some((zone, mut kit)) = queue.pop_front() {
            budget.spend(1 + network.keys / 16)?;
            if let Some(known) = &least[zone as usize] {
                kit.keys.intersect_with(&known.keys);
                if kit == *known {
                    continue;
                }
            }
            let links = network.leaving.of(zone).iter().map(|&link| &network.links[link as usize]);
            queue.extend(links.map(|link| (network.zone(link.to), with_key(&kit, link.gate))));
            least[zone as usize] = Some(kit);
        }
        Ok(least)
    }
}

fn with_key(kit: &Kit, gate: Gate) -> Kit {
    let mut kit = kit.clone();
    if let Gate::Door(_, key) = gate {
        kit.keys.insert(key as usize);
    }
    kit
}
