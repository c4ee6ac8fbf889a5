//! Disjoint sets in which each member points to a lower one, so that one ascending pass finds every root.

use std::hint::select_unpredictable;

/// Marks a root's entry, which then holds the size of its set.
const ROOT: u32 = 1 << 31;

/// Returns the grandparent of each member. Paths are short, so these are usually the roots, found without a branch.
#[inline(always)]
pub(crate) fn find_grandparents<T: Copy + Into<u32>>(parents: &[T], members: [T; 2]) -> [T; 2] {
    members.map(|member| get_parent(parents, get_parent(parents, member)))
}

/// Unites the sets of two `members`, and returns their former roots as `[lower, higher]`. The lower one is the new root.
///
/// The search starts from `ancestors`, which may be any ancestor of each member, and halves the paths that it takes.
#[inline(always)]
pub(crate) fn unite<T: Copy + Ord + Into<u32>>(parents: &mut [T], members: [T; 2], ancestors: [T; 2]) -> [T; 2] {
    let [mut a, mut b] = ancestors;
    while (get_parent(parents, a) != a) | (get_parent(parents, b) != b) {
        let grandparents = find_grandparents(parents, [a, b]);
        [parents[a.into() as usize], parents[b.into() as usize]] = grandparents;
        [a, b] = grandparents;
    }
    let (lower, higher) = (a.min(b), a.max(b));
    for member in [higher, members[0], members[1]] {
        parents[member.into() as usize] = lower;
    }
    [lower, higher]
}

/// A root is its own parent.
#[inline(always)]
fn get_parent<T: Copy + Into<u32>>(parents: &[T], member: T) -> T {
    parents[member.into() as usize]
}

/// Sets that are still being united.
pub(crate) struct Forest(Vec<u32>);

impl Forest {
    #[inline(always)]
    pub fn singletons(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    #[inline(always)]
    pub fn unite(&mut self, a: usize, b: usize) {
        let members = [a as u32, b as u32];
        let ancestors = find_grandparents(&self.0, members);
        unite(&mut self.0, members, ancestors);
    }

    /// Unites without a search, where `member` is still a singleton and `lower` is less than it.
    #[inline(always)]
    pub fn attach(&mut self, member: usize, lower: usize) {
        self.0[member] = self.0[lower];
    }

    /// Finds every member's root, and adds up their `sizes`.
    #[inline(always)]
    pub fn into_sets(self, sizes: impl Iterator<Item = u32>) -> Sets {
        let mut entries = self.0;
        for (member, size) in sizes.enumerate() {
            let parent = entries[member];
            entries[member] = ROOT;
            let root = decode_root(parent, entries[parent as usize]);
            entries[member] = select_unpredictable(root as usize == member, ROOT, root);
            entries[root as usize] += size;
        }
        Sets(entries)
    }
}

#[inline(always)]
fn decode_root(member: u32, entry: u32) -> u32 {
    select_unpredictable(entry >= ROOT, member, entry)
}

/// Finished sets: each member holds its root.
pub(crate) struct Sets(Vec<u32>);

/// One loop or room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    /// The same for all of its parts, and for no other region of the grid.
    pub id: u32,
    /// Its length or area.
    pub size: u32,
}

impl Sets {
    /// The set that holds `member`.
    #[inline(always)]
    pub fn get_set(&self, member: usize) -> Region {
        let id = decode_root(member as u32, self.0[member]);
        Region { id, size: self.0[id as usize] - ROOT }
    }

    /// The number of sets whose lowest member is `first` or above, and the size of the largest.
    #[inline(always)]
    pub fn summarize_sets(&self, first: usize) -> (u32, u32) {
        let (count, largest) = self.0[first..]
            .iter()
            .fold((0, ROOT), |(count, largest), &entry| (count + entry / ROOT, entry.max(largest)));
        (count, largest - ROOT)
    }
}
