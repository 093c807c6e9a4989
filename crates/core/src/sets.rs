/// Numbered things that are joined into ever fewer sets (union-find).
#[derive(Clone, Debug, Default)]
pub struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    /// The things from 0 up to `count`, each in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// Adds one more such thing, and gives its number.
    pub fn add(&mut self) -> u32 {
        let new = self.parents.len() as u32;
        self.parents.push(new);
        new
    }

    /// The least member of the set that `member` is in.
    #[inline]
    pub fn first(&mut self, mut member: u32) -> usize {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member as usize
    }

    /// Says whether the two were in different sets.
    #[inline]
    pub fn join(&mut self, one: u32, other: u32) -> bool {
        let (one, other) = (self.first(one), self.first(other));
        self.parents[one.max(other)] = one.min(other) as u32;
        one != other
    }
}
