//! A message as bytes, with a checksum, since a custom peer need not have one.

use clock_host::SyncMessage;
use godot::prelude::*;

use crate::fault::{Fault, Outcome};

/// The longest packet of a server. It has room for several hundred clocks with the longest names.
pub(super) const MOST_BYTES: usize = 1 << 18;

/// The longest that a client has reason to send.
pub(super) const MOST_CLIENT_BYTES: usize = 32;

pub(super) fn write(message: &SyncMessage) -> Outcome<PackedByteArray> {
    let mut bytes = postcard::to_allocvec(message).map_err(Fault::data)?;
    bytes.extend(checksum(&bytes));
    if bytes.len() > MOST_BYTES {
        return Err(Fault::data(format_args!(
            "the host's clocks take {} bytes to describe, but a message has at most {MOST_BYTES}",
            bytes.len()
        )));
    }
    Ok(bytes.into())
}

/// Any peer can send anything, so what is not a whole message is not worth a line in the log.
pub(super) fn read(packet: &Variant, most_bytes: usize) -> Option<SyncMessage> {
    let packet: PackedByteArray = packet.try_to().ok()?;
    let bytes = Some(packet.as_slice()).filter(|bytes| bytes.len() <= most_bytes)?;
    let (bytes, _) = (bytes.split_last_chunk()).filter(|&(bytes, sum)| checksum(bytes) == *sum)?;
    postcard::from_bytes(bytes).ok()
}

/// FNV-1a. Godot's own hashes change between its versions.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mix = |sum: u32, &byte: &u8| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.iter().fold(0x811c_9dc5, mix).to_le_bytes()
}
