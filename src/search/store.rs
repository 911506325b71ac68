//! The set of reached states, with the way back from each.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use foldhash::quality::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::job::{Budget, Reservation, Stop};

/// Nodes are kept in chunks and indexed by many small tables, so that growing never copies
/// gigabytes: that would double the peak memory, and hold up a cancel.
const CHUNK: usize = 1 << 14;
const SHARDS: usize = 1 << 10;

/// What the allocator adds to each heap block.
const BLOCK_OVERHEAD: usize = 16;

pub type NodeId = u32;

pub struct Node<State> {
    pub state: State,
    /// The root is its own parent.
    pub parent: NodeId,
    pub g: u32,
}

pub enum Reached {
    FirstTime(NodeId),
    Before(NodeId),
}

pub struct Store<State> {
    chunks: Vec<Vec<Node<State>>>,
    shards: Vec<HashTable<NodeId>>,
    len: usize,
    bytes_per_node: usize,
    shard_bytes: usize,
    reservation: Reservation,
}

impl<State: Eq + Hash> Store<State> {
    pub const ROOT: NodeId = 0;

    /// A store that holds `root`. Each state keeps `heap_bytes` on the heap.
    pub fn new(root: State, heap_bytes: usize, budget: &Budget) -> Self {
        let on_heap = if heap_bytes == 0 { 0 } else { heap_bytes + BLOCK_OVERHEAD };
        let mut store = Self {
            chunks: vec![Vec::new()],
            shards: std::iter::repeat_with(HashTable::new).take(SHARDS).collect(),
            len: 0,
            bytes_per_node: size_of::<Node<State>>() + on_heap,
            shard_bytes: 0,
            reservation: budget.reservation(),
        };
        store.reach(Node { state: root, parent: Self::ROOT, g: 0 });
        store
    }

    pub fn bytes(&self) -> usize {
        self.len * self.bytes_per_node + self.shard_bytes
    }

    /// Claims memory for the store and for `other_bytes` that its owner keeps beside it.
    #[inline]
    pub fn claim_memory(&mut self, other_bytes: usize) -> Result<(), Stop> {
        if self.len > NodeId::MAX as usize - CHUNK {
            return Err(Stop::Memory);
        }
        self.reservation.cover(self.bytes() + other_bytes)
    }

    /// Adds `node` unless its state is already here.
    #[inline]
    pub fn reach(&mut self, node: Node<State>) -> Reached {
        let (hash, shard) = Self::locate(&node.state);
        let (chunks, table) = (&self.chunks, &mut self.shards[shard]);
        let state_of = |&id: &NodeId| &chunks[id as usize / CHUNK][id as usize % CHUNK].state;
        let rehash = |id: &NodeId| Self::locate(state_of(id)).0;
        if table.len() == table.capacity() {
            self.shard_bytes -= table.allocation_size();
            table.reserve(1, rehash);
            self.shard_bytes += table.allocation_size();
        }
        let id = self.len as NodeId;
        match table.entry(hash, |id| *state_of(id) == node.state, rehash) {
            Entry::Occupied(known) => return Reached::Before(*known.get()),
            Entry::Vacant(free) => free.insert(id),
        };
        if self.len == self.chunks.len() * CHUNK {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[self.len / CHUNK].push(node);
        self.len += 1;
        Reached::FirstTime(id)
    }

    pub fn len(&self) -> NodeId {
        self.len as NodeId
    }

    pub fn find(&self, state: &State) -> Option<NodeId> {
        let (hash, shard) = Self::locate(state);
        self.shards[shard].find(hash, |&id| self[id].state == *state).copied()
    }

    /// The states from `id` back to the root.
    pub fn way_back(&self, id: NodeId) -> impl Iterator<Item = &State> {
        std::iter::successors(Some(id), |&id| (id != Self::ROOT).then(|| self[id].parent))
            .map(|id| &self[id].state)
    }

    /// A state's hash and its shard, from bits that the tables do not use.
    #[inline]
    fn locate(state: &State) -> (u64, usize) {
        let hash = FixedState::default().hash_one(state);
        (hash, (hash >> 40) as usize % SHARDS)
    }
}

impl<State> Index<NodeId> for Store<State> {
    type Output = Node<State>;

    fn index(&self, id: NodeId) -> &Node<State> {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}

impl<State> IndexMut<NodeId> for Store<State> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<State> {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }
}
