//! Seeded dungeons that are small enough to search exhaustively.

use crate::engine::{Dice, Stream};

/// How many dungeons a comparison takes. `BARROW_CASES` asks for more.
#[allow(clippy::disallowed_methods)]
pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("BARROW_CASES").map_or(count, |count| count.parse().unwrap())
}

/// A dungeon of up to five rooms. A quest also has a goal, and may have doors, a portal and a limit.
pub(crate) fn dungeon(seed: u64, is_quest: bool) -> String {
    let mut dice = Dice::new(seed, Stream::Generate);
    let rooms = 2 + dice.below(4);
    let (mut text, mut items, mut mobs) = (String::new(), vec![vec![]; rooms], vec![vec![]; rooms]);

    let mut joined = vec![];
    let mut free = vec![[true; 4]; rooms];
    let ways = ["NORTH", "EAST", "SOUTH", "WEST"];
    for n in 1..rooms + dice.below(3) {
        let (from, to, way) = if n < rooms {
            (dice.below(n), n, dice.below(4))
        } else {
            (dice.below(rooms), dice.below(rooms), dice.below(4))
        };
        let back = if dice.chance(90) { (way + 2) % 4 } else { dice.below(4) };
        for (from, way, to, chance) in [(from, way, to, 97), (to, back, from, 72)] {
            if dice.chance(chance) && std::mem::take(&mut free[from][way]) {
                text += &format!("R{from} {} R{to}\n", ways[way]);
                joined.extend((from != to).then_some((from.min(to), from.max(to))));
            }
        }
    }
    let treasures = if is_quest { dice.below(3) } else { 1 + dice.below(3) };
    let weapons = dice.below(if is_quest && treasures == 2 { 2 } else { 3 });
    let mut left = if is_quest { 3 } else { 4 };
    for n in 0..weapons.min(left) {
        let (weight, damage) = (dice.pick(&[0, 4, 9, 12, 25]), dice.pick(&[2, 8, 15, 30]));
        text +=
            &format!("define Weapon / name: W{n} / weight: {weight} / damage: {damage} / end\n");
        items[dice.below(rooms)].push(format!("W{n}"));
        left -= 1;
    }
    for n in 0..treasures {
        let (weight, value) = (
            dice.pick(&[0, 6, 9, 10, 11, 14, 20, 26, 31]),
            dice.pick(&[0, 7, 40, 90, 100, 130, 250]),
        );
        text +=
            &format!("define Treasure / name: T{n} / weight: {weight} / value: {value} / end\n");
        for _ in 0..(1 + usize::from(dice.chance(20))).min(left) {
            items[dice.below(rooms)].push(format!("T{n}"));
            left -= 1;
        }
    }
    let kinds = dice.below(3);
    for n in 0..kinds {
        text +=
            &format!("define Mob / name: M{n} / power: {} / end\n", dice.pick(&[1, 8, 14, 25, 40]));
        for _ in 0..1 + usize::from(dice.chance(20)) {
            mobs[dice.below(rooms)].push(format!("M{n}"));
        }
    }

    if is_quest {
        let goal = match dice.below(4) {
            0 => "collect all".into(),
            1 if kinds > 0 => "defeat M0".into(),
            _ => format!("reach R{}", if dice.chance(80) { rooms - 1 } else { dice.below(rooms) }),
        };
        text += &format!("define Game / goal: {goal} / end\n");
        joined.sort_unstable();
        joined.dedup();
        dice.shuffle(&mut joined);
        for (n, (a, b)) in joined.into_iter().take(dice.below(4)).enumerate() {
            text += &format!(
                "define Door / name: D{n} / between: R{a}, R{b} / key: K{} / end\n",
                n % 2
            );
            if n < 2 {
                text += &format!("define Key / name: K{n} / end\n");
                items[dice.below(rooms).min(dice.below(rooms))].push(format!("K{n}"));
            }
        }
        if dice.chance(15) {
            text += &format!(
                "define Portal / name: P / between: R{}, R{} / end\n",
                dice.below(rooms - 1),
                rooms - 1
            );
        }
        if dice.chance(50) {
            text += &format!("define Difficulty / name: L / moves: {} / end\n", 1 + dice.below(7));
        }
    }
    for room in 0..rooms {
        text += &format!(
            "define Room / name: R{room} / items: {} / mob: {} / end\n",
            items[room].join(", "),
            mobs[room].join(", ")
        );
    }
    text
}

/// A house's map of up to 6 by 7 tiles, and its row of the table.
pub(crate) fn house(seed: u64) -> (String, String) {
    let mut dice = Dice::new(seed, Stream::Generate);
    let (height, width) = (2 + dice.below(5), 3 + dice.below(5));
    let mut rows: Vec<Vec<u8>> = (0..height)
        .map(|_| (0..width - dice.below(2)).map(|_| dice.pick(b"   **")).collect())
        .collect();
    let mut start = (0, 0);
    for mark in b"tt0156t5 " {
        let y = dice.below(height);
        start = (y, dice.below(rows[y].len()));
        rows[y][start.1] = if *mark == b' ' && dice.chance(10) { dice.pick(b"t05") } else { *mark };
    }
    let map = rows.into_iter().map(|row| String::from_utf8(row).unwrap() + "\n").collect();
    (map, format!("h.txt,0,0,{},{}", start.0, start.1))
}

/// Up to three small drawn rooms with all that a floor can hold.
pub(crate) fn floors(seed: u64) -> String {
    let mut dice = Dice::new(seed, Stream::Generate);
    let count = 1 + dice.below(3);
    let mut tiles: Vec<u8> = (0..count * 9).map(|_| dice.pick(b"......**<>")).collect();
    let mut places: Vec<usize> = (0..tiles.len()).collect();
    dice.shuffle(&mut places[1..]);
    let portal = if dice.chance(20) { "OO" } else { "" };
    let things: String = "tuk+wm".chars().filter(|_| dice.chance(75)).collect();
    format!("@{portal}{things}").bytes().zip(places).for_each(|(mark, place)| tiles[place] = mark);
    let goal = dice.pick(&[
        "goal: collect all",
        "goal: collect all",
        "goal: defeat M",
        "goal: reach Last",
        "title: None",
    ]);
    let mut text = format!(
        "define Game / play: tiles / {goal} / legend: t = T, u = U, k = K, + = D, w = W, m = M, O = {} / end
        define Treasure / name: T / weight: 50 / value: 90 / end / define Treasure / name: U / weight: 1 / value: 40 / end
        define Key / name: K / end / define Weapon / name: W / weight: 50 / damage: 5 / end / define Mob / name: M / power: {} / end\n",
        if portal.is_empty() { "T" } else { "P" },
        dice.pick(&[1, 1, 1, 5]),
    )
    .replace("+ = D", if things.contains('+') { "+ = D" } else { "+ = K" });
    text += if things.contains('+') { "define Door / name: D / key: K / end\n" } else { "" };
    text += if portal.is_empty() { "" } else { "define Portal / name: P / end\n" };
    let name = |room: usize| if room + 1 == count { "Last".into() } else { format!("R{room}") };
    for (room, floor) in tiles.chunks(9).enumerate() {
        let rows: String =
            floor.chunks(3).map(|row| format!("|{}\n", str::from_utf8(row).unwrap())).collect();
        text += &format!("define Room / name: {} / floor: / {rows}end\n", name(room));
        if room > 0 {
            let (way, back) =
                [[("EAST", "WEST"), ("UP", "DOWN")], [("NORTH", "SOUTH"), ("UP", "DOWN")]]
                    [room - 1][dice.below(4) / 3];
            text += &format!("{} {way} {}\n", name(room - 1), name(room));
            text.extend(
                dice.chance(60).then(|| format!("{} {back} {}\n", name(room), name(room - 1))),
            );
            text.extend(dice.chance(25).then(|| {
                format!(
                    "define Door / name: E{room} / key: K / between: {}, {} / end\n",
                    name(room - 1),
                    name(room)
                )
            }));
        }
    }
    text.extend(
        dice.chance(30)
            .then(|| format!("define Difficulty / name: L / moves: {} / end", 2 + dice.below(12))),
    );
    text
}

/// One of the dungeons above, in which mobs drop things. On floors it also has props and buttons.
pub(crate) fn with_drops(text: &str, seed: u64) -> String {
    let mut dice = Dice::new(seed, Stream::Drops);
    let names = ["T", "K", "W", "T0", "K0", "W0"]
        .into_iter()
        .filter(|name| text.contains(&format!("name: {name} ")));
    let names: Vec<&str> = names.collect();
    let mut drops = || {
        let chosen: Vec<_> = names.iter().filter(|_| dice.chance(30)).take(2).collect();
        let entries = chosen.into_iter().map(|name| format!("{name} {}%", dice.pick(&[50, 100])));
        format!("drops: {}", entries.collect::<Vec<_>>().join(", "))
    };
    let mut text = text.replacen("power:", &format!("{} / power:", drops()), 1);
    if text.contains("floor:") {
        text += &format!(
            "\ndefine Prop / name: Urn / health: 1 / {} / end / define Prop / name: Oak / end\n",
            drops()
        );
        let changes = [
            ("u = U", "u = Urn"),
            ("k = K", "k = Oak"),
            ("key: K", "buttons: 1"),
            ("floor:", "scatter: Urn / floor:"),
        ];
        for (old, new) in changes {
            text = text.replacen(old, new, dice.below(2));
        }
    }
    text
}
