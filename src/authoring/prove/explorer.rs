//! The two moves of every proof: take all that can be had without risk, and ask whether a win is left.

use rustc_hash::FxHashMap;

use super::network::{Cache, Kit, Network};
use crate::authoring::budget::{Budget, Spent};
use crate::authoring::graph::Marks;

pub(super) struct Explorer<'a> {
    network: &'a Network,
    ahead: Marks,
    behind: Marks,
    /// Whether the game can still be won from a zone with a kit.
    verdicts: FxHashMap<(u32, Kit), bool>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        let marks = Marks::new(network.zones());
        Self { network, ahead: marks.clone(), behind: marks, verdicts: FxHashMap::default() }
    }

    /// Adds to a kit all that can be fetched to a zone, and returns the zones that can then be
    /// roamed from it and back, in order.
    pub(super) fn saturate(
        &mut self,
        zone: u32,
        kit: &mut Kit,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<u32>, Spent> {
        loop {
            let mut zones = self.roamable(zone, kit, budget)?;
            let mut caches: Vec<&Cache> =
                zones.iter().flat_map(|&zone| self.network.caches.of(zone)).collect();
            budget.spend(caches.len() + self.network.keys / 16)?;
            caches.sort_by_key(|cache| cache.guard);
            let before = kit.clone();
            for cache in caches {
                if kit.wants(cache) {
                    kit.take(cache);
                }
            }
            if kit.keys == before.keys {
                zones.sort_unstable();
                return Ok(zones);
            }
        }
    }

    fn roamable(
        &mut self,
        zone: u32,
        kit: &Kit,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<u32>, Spent> {
        let network = self.network;
        let province = network.province_of[zone as usize];
        let mut flood = |marks: &mut Marks, forwards: bool, within: &dyn Fn(u32) -> bool| {
            marks.clear();
            marks.insert(zone as usize);
            let (mut zones, mut done) = (vec![zone], 0);
            while let Some(&zone) = zones.get(done) {
                done += 1;
                let links = if forwards { &network.leaving } else { &network.entering }.of(zone);
                budget.spend(1 + links.len())?;
                for link in links.iter().map(|&link| &network.links[link as usize]) {
                    let next = network.zone(if forwards { link.to } else { link.from });
                    if kit.passes(link.gate) && within(next) && marks.insert(next as usize) {
                        zones.push(next);
                    }
                }
            }
            Ok(zones)
        };
        flood(&mut self.ahead, true, &|next| network.province_of[next as usize] == province)?;
        flood(&mut self.behind, false, &|next| self.ahead.contains(next as usize))
    }

    /// The zones that a link leads to from some zones in order, with no way back.
    pub(super) fn onward(&self, zones: &[u32], kit: &Kit) -> Vec<u32> {
        let network = self.network;
        let links = zones
            .iter()
            .flat_map(|&zone| network.leaving.of(zone))
            .map(|&link| &network.links[link as usize]);
        let targets = links.filter(|link| kit.passes(link.gate)).map(|link| network.zone(link.to));
        targets.filter(|zone| zones.binary_search(zone).is_err()).collect()
    }

    /// Each step gains something or leaves for good, so the search meets no state twice on one path.
    pub(super) fn can_win(
        &mut self,
        zone: u32,
        kit: &Kit,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Spent> {
        // Each state on the path: as it was entered, with its full kit and the zones yet to try.
        let mut path: Vec<((u32, Kit), Kit, Vec<u32>)> = Vec::new();
        let mut next = Some((zone, kit.clone()));
        loop {
            if let Some(state) = next.take() {
                budget.spend(8 + self.network.keys / 16)?;
                let mut is_won = self.verdicts.get(&state).copied();
                if is_won.is_none() {
                    let mut kit = state.1.clone();
                    let zones = self.saturate(state.0, &mut kit, budget)?;
                    is_won = Some(self.network.is_won(&zones, &kit));
                    let onward = self.onward(&zones, &kit);
                    path.push((state, kit, onward));
                }
                if is_won == Some(true) {
                    self.verdicts.extend(path.into_iter().map(|(state, ..)| (state, true)));
                    return Ok(true);
                }
            }
            let Some((_, kit, onward)) = path.last_mut() else { return Ok(false) };
            match onward.pop() {
                Some(zone) => next = Some((zone, kit.clone())),
                None => self.verdicts.extend(path.pop().map(|(state, ..)| (state, false))),
            }
        }
    }
}
