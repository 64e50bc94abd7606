// Small dungeons for the tests.

/** Won by taking the pike, beating the wight to the north, and taking its key up the stairs. */
export const CRYPT = `
define Game
    title: The Little Crypt
    author: A. Sexton
    won: Daylight at last.
    goal: reach Belfry
    coins: 3
end
define Difficulty
    name: Easy
    moves: 20
    time: 600
end
define Difficulty
    name: Hasty
    moves: 4
    time: 2
end
define Room
    name: Porch
    description: Cold air rises from below.
    items: Pike
end
define Room
    name: Crypt
    items: Brass Key
    mob: Wight
end
define Room
    name: Belfry
end
define Weapon
    name: Pike
    weight: 4
    damage: 12
end
define Mob
    name: Wight
    power: 10
end
define Key
    name: Brass Key
end
define Door
    name: Hatch
    between: Crypt, Belfry
    key: Brass Key
end
Porch NORTH Crypt (both ways)
Crypt UP Belfry (both ways)
`;

/** Won by three steps east. Nothing in it can hurt the player. */
export function corridor(play) {
  return `
define Game
    title: The Corridor
    play: ${play}
    goal: collect all
end
define Room
    name: Corridor
    legend: c = Cup, r = Ring
    floor:
        |******
        |*@c r*
        |******
end
define Treasure
    name: Cup
    weight: 1
    value: 300
end
define Treasure
    name: Ring
    weight: 1
    value: 600
end
`;
}

/** One tap finishes a task, and no number of taps a project. */
export function chores(deadline) {
  return `
define Game
    title: Chores
    play: endless
end
define Endless
    currency: Pennies
    size: 1 * level
    every: 3
    larger: 100000
    deadline: ${deadline}
    setback: 2
end
define Subject
    name: Sweeping
end
define Tool
    name: Broom
end
`;
}
