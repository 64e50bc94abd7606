//! What the lints share: the proof of where a player can get, worked out once.

use std::cell::{OnceCell, RefCell};

use crate::authoring::graph::Graph;
use crate::authoring::prove::{Gate, Network, Reach, of_rooms};
use crate::model::kinds::game::GOAL;
use crate::model::{Connection, DoorId, Dungeon, Field, Model, RoomId, Symbol};
use crate::syntax::{Span, quote};

pub(super) struct Context<'a> {
    pub(super) model: &'a Model,
    pub(super) dungeon: &'a Dungeon,
    pub(super) network: Network,
    /// `None` if the search ran out.
    pub(super) reach: Option<Reach>,
    /// The questions that a search left open, each with its place.
    pub(super) undecided: RefCell<Vec<(Span, &'static str)>>,
    shut_doors: OnceCell<Vec<Option<DoorId>>>,
}

impl<'a> Context<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let network = of_rooms(&model.dungeon);
        let reach = Reach::explore(&network).ok();
        Self {
            model,
            dungeon: &model.dungeon,
            network,
            reach,
            undecided: RefCell::default(),
            shut_doors: OnceCell::new(),
        }
    }

    pub(super) fn zone(&self, room: RoomId) -> usize {
        self.network.zone(room.index() as u32) as usize
    }

    pub(super) fn quoted(&self, symbol: impl Into<Symbol>) -> String {
        quote(self.dungeon.spelling(symbol))
    }

    pub(super) fn name_span(&self, symbol: impl Into<Symbol>) -> Span {
        let symbol = symbol.into();
        self.dungeon.names(symbol.namespace).span(symbol.index)
    }

    /// Where a thing gives a field, or else its name.
    pub(super) fn value_span(&self, symbol: impl Into<Symbol>, field: &Field) -> Span {
        let (symbol, origins) = (symbol.into(), &self.model.origins);
        origins
            .value(&self.model.tree, origins.definition(symbol), field)
            .unwrap_or(self.name_span(symbol))
    }

    /// Where the goal is written, or else the first room's name.
    pub(super) fn goal_span(&self) -> Span {
        let origins = &self.model.origins;
        let goal = origins.game().and_then(|game| origins.value(&self.model.tree, game, &GOAL));
        goal.unwrap_or(self.name_span(RoomId::START))
    }

    /// Each connection with the rooms that it leads from and to. One that runs both ways comes twice.
    pub(super) fn exits(&self) -> impl Iterator<Item = (&'a Connection, RoomId, RoomId)> {
        let connections = self.model.origins.connections.iter();
        connections.flat_map(|connection| {
            connection.exits().filter_map(move |(from, _, to)| Some((connection, from?, to?)))
        })
    }

    /// The doors that a player can stand before and no play opens, in order.
    pub(super) fn locked_out(&self, reach: &Reach) -> Vec<DoorId> {
        let mut doors = vec![(false, false); self.dungeon.doors().len()];
        for (link, &passed) in self.network.links.iter().zip(&reach.passed) {
            if let Gate::Door(door, _) = link.gate {
                let (is_met, is_opened) = &mut doors[door.index()];
                *is_met |= reach.entered[self.network.zone(link.from) as usize];
                *is_opened |= passed;
            }
        }
        self.dungeon.doors().filter(|door| doors[door.index()] == (true, false)).collect()
    }

    /// The door that is never opened and that a zone which is never entered lies behind.
    pub(super) fn shut_door_before(&self, reach: &Reach, zone: usize) -> Option<DoorId> {
        self.shut_doors.get_or_init(|| {
            let (network, shut) = (&self.network, self.locked_out(reach));
            let onward = Graph::new(
                network.zones(),
                network.links.iter().map(|link| (network.zone(link.from), network.zone(link.to))),
            );
            let mut doors = vec![None; network.zones()];
            for link in
                network.links.iter().filter(|link| reach.entered[network.zone(link.from) as usize])
            {
                let Gate::Door(door, _) = link.gate else { continue };
                let mut stack =
                    Vec::from_iter(shut.binary_search(&door).map(|_| network.zone(link.to)));
                while let Some(zone) = stack.pop() {
                    if !reach.entered[zone as usize] && doors[zone as usize].is_none() {
                        doors[zone as usize] = Some(door);
                        stack.extend(onward.of(zone));
                    }
                }
            }
            doors
        })[zone]
    }
}
