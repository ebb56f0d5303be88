//! A bucket queue keyed by scanline index.

use std::mem;
use std::ops::Range;

/// Terminates a list. It is never a valid slot index.
const END_OF_LIST: u32 = u32::MAX;

struct Slot<T> {
    item: T,
    next_index: u32,
}

/// One linked list for each row. Slots are reused after removal, so a long sweep stays in the CPU cache.
pub(super) struct BucketQueue<T> {
    first_row: usize,
    heads: Vec<u32>,
    slots: Vec<Slot<T>>,
    free_list_head: u32,
}

impl<T: Copy> BucketQueue<T> {
    pub(super) fn new(rows: Range<usize>) -> Self {
        Self {
            first_row: rows.start,
            heads: vec![END_OF_LIST; rows.len()],
            slots: Vec::new(),
            free_list_head: END_OF_LIST,
        }
    }

    pub(super) fn push(&mut self, row: usize, item: T) {
        let head = &mut self.heads[row - self.first_row];
        let new_slot = Slot { item, next_index: *head };
        if let Some(free_slot) = self.slots.get_mut(self.free_list_head as usize) {
            *head = self.free_list_head;
            self.free_list_head = mem::replace(free_slot, new_slot).next_index;
        } else {
            *head = self.slots.len() as u32;
            self.slots.push(new_slot);
        }
    }

    /// Removes the most recently pushed item of `row`.
    pub(super) fn pop(&mut self, row: usize) -> Option<T> {
        let head = &mut self.heads[row - self.first_row];
        let slot_index = *head;
        let slot = self.slots.get_mut(slot_index as usize)?;
        *head = slot.next_index;
        slot.next_index = self.free_list_head;
        self.free_list_head = slot_index;
        Some(slot.item)
    }
}
