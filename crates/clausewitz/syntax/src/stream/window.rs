//! The part of a stream that is in memory.

use std::io::{self, Read};

const FIRST_CAPACITY: usize = 64 * 1024;

#[derive(Debug)]
pub(super) struct Window<R> {
    source: R,
    buffer: Vec<u8>,
    /// The unread bytes of `buffer`.
    start: usize,
    end: usize,
    /// The offset in the stream of the start of `buffer`.
    dropped: u64,
    is_last: bool,
}

impl<R: Read> Window<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: vec![0; FIRST_CAPACITY],
            start: 0,
            end: 0,
            dropped: 0,
            is_last: false,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the stream has no more than what is unread.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    pub fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    /// Marks `count` bytes as read, and gives them.
    pub fn consume(&mut self, count: usize) -> &[u8] {
        self.start += count;
        &self.buffer[self.start - count..self.start]
    }

    /// Reads on until the buffer is full, after doubling it if over half of it is unread.
    pub fn extend(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.dropped += self.start as u64;
        (self.start, self.end) = (0, self.end - self.start);
        if self.end > self.buffer.len() / 2 {
            self.buffer.resize(self.buffer.len() * 2, 0);
        }
        while self.end < self.buffer.len() && !self.is_last {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(count) => (self.end, self.is_last) = (self.end + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
