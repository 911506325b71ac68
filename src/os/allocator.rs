//! The system's allocator, with huge pages for large blocks.
//!
//! A reply of 100 MB otherwise spends longer in page faults than in being written.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// Twice a huge page, so that a block holds a whole one however it is aligned.
const LARGE: usize = 4 << 20;

pub struct Allocator;

// SAFETY: every call goes to `System` unchanged, and so does its result.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.realloc(block, layout, bytes) }, bytes)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn advised(block: *mut u8, bytes: usize) -> *mut u8 {
    if bytes >= LARGE && !block.is_null() {
        super::hints::prefer_huge_pages(block, bytes);
    }
    block
}
