//! Sound dungeons of any size: a grid with some loops, a treasure in every second room and a mob
//! in every fourth. The same records can be had as Python, for the peer.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

type Record = (&'static str, Vec<(&'static str, String)>);

pub(crate) struct Grid {
    records: Vec<Record>,
    /// Each room's name and exits.
    rooms: Vec<(String, Vec<(&'static str, usize)>)>,
}

impl Grid {
    pub(crate) fn new(seed: u64, count: usize) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |limit: usize| generator.next_u32() as usize % limit;
        let name = |noun: &str, n: usize| {
            format!("{} {noun} {n}", ["Mossy", "Pale", "Sunken", "Old", "Grim"][n % 5])
        };
        let about = |name: &str| format!("Travellers tell odd tales of the {name}.");
        let blade =
            vec![("name", "Old Sword".into()), ("weight", "1".into()), ("damage", "100".into())];
        let (mut records, mut rooms) = (vec![("Weapon", blade)], Vec::<(String, Vec<_>)>::new());
        let side = count.isqrt().max(2);
        for n in 0..count {
            let (room, mut item, mut mob) = (
                name("Vault", n),
                if n == 0 { "Old Sword" } else { "none" }.to_owned(),
                "none".to_owned(),
            );
            if n % 2 == 1 {
                item = name("Gem", n);
                let numbers = [("weight", 1 + below(14)), ("value", 10 + below(990))]
                    .map(|(key, number)| (key, number.to_string()));
                records.push((
                    "Treasure",
                    [("name", item.clone())].into_iter().chain(numbers).collect(),
                ));
            }
            if n % 4 == 1 {
                mob = name("Ghoul", n);
                records.push((
                    "Mob",
                    vec![
                        ("name", mob.clone()),
                        ("description", about(&mob)),
                        ("power", (1 + below(98)).to_string()),
                    ],
                ));
            }
            records.push((
                "Room",
                vec![
                    ("name", room.clone()),
                    ("description", about(&room)),
                    ("items", item),
                    ("mob", mob),
                ],
            ));
            rooms.push((room, Vec::new()));
            let mut ways: Vec<_> = [
                (n % side > 0).then(|| ("WEST", "EAST", n - 1)),
                (n >= side).then(|| ("NORTH", "SOUTH", n - side)),
            ]
            .into_iter()
            .flatten()
            .collect();
            if ways.len() == 2 && below(5) > 0 {
                ways.remove(below(2));
            }
            for (way, back, to) in ways {
                rooms[n].1.push((way, to));
                rooms[to].1.push((back, n));
            }
        }
        Self { records, rooms }
    }

    pub(crate) fn dungeon(&self) -> String {
        let mut text = String::new();
        for (kind, fields) in &self.records {
            text += &format!("define {kind}\n");
            text.extend(fields.iter().map(|(key, value)| format!("    {key}: {value}\n")));
            text += "end\n\n";
        }
        for (name, exits) in &self.rooms {
            text.extend(
                exits.iter().map(|&(way, to)| format!("{name} {way} {}\n", self.rooms[to].0)),
            );
        }
        text
    }

    pub(crate) fn python(&self) -> String {
        let (mut text, mut rooms) = (String::new(), self.rooms.iter());
        for (n, (kind, fields)) in self.records.iter().enumerate() {
            let exits = (*kind == "Room")
                .then(|| rooms.next())
                .flatten()
                .into_iter()
                .flat_map(|(_, exits)| exits);
            let pairs = fields
                .iter()
                .map(|(key, value)| (*key, value))
                .chain(exits.map(|&(way, to)| (way, &self.rooms[to].0)));
            text += &format!("record{n} = {{\n");
            text.extend(pairs.map(|(key, value)| match value.parse::<u32>() {
                Ok(number) => format!("    \"{key}\": {number},\n"),
                Err(_) => format!("    \"{key}\": \"{value}\",\n"),
            }));
            text += "}\n\n";
        }
        text
    }
}
