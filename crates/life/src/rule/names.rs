//! Rules that are known by name.

pub const NAMED: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Life without Death", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("Anneal", "B4678/S35678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("Long Life", "B345/S5"),
    ("Serviettes", "B234/S"),
    ("Gnarl", "B1/S1"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("AntiLife", "B0123478/S01234678"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("Frogs", "12/34/3"),
    ("Fireworks", "2/13/21"),
    ("LifeHistory", "LifeHistory"),
    ("LifeSuper", "LifeSuper"),
    ("WireWorld", "WireWorld"),
    ("Langton's Ant", "Langtons-Ant"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
];

const ALSO: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Move", "B368/S245"),
];

/// The spelling of a rule that is known by another `name` than that.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    let mut known = NAMED.iter().chain(ALSO).filter(|(own, spelling)| !are_alike(own, spelling));
    known.find(|(own, _)| are_alike(own, name)).map(|&(_, spelling)| spelling)
}

/// Letter case, spaces and punctuation do not count.
pub fn are_alike(one: &str, other: &str) -> bool {
    let bare = |name: &str| {
        name.replace('&', "and").to_lowercase().replace([' ', '-', '_', '\'', '’'], "")
    };
    bare(one) == bare(other)
}
