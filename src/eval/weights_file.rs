//! The evaluation network's file: a line that names its version, and then [`Network`] as it lies in memory.

use super::network::Network;

const HEADER: [u8; 16] = *b"ladya weights 4\n";

pub type NetworkBytes = [u8; size_of::<Network>()];

/// The network in a file of version 4, or of version 3, which had no header and is known by its length.
pub const fn network_bytes(file: &[u8]) -> Option<&NetworkBytes> {
    let Some((header, network)) = file.split_last_chunk() else { return None };
    let is_known = match header.first_chunk() {
        Some(&line) => header.len() == HEADER.len() && u128::from_le_bytes(line) == u128::from_le_bytes(HEADER),
        None => header.is_empty(),
    };
    if is_known { Some(network) } else { None }
}

#[cfg(feature = "train")]
pub fn file_of(network: &Network) -> Vec<u8> {
    [&HEADER, bytemuck::bytes_of(network)].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_opens_with_this_header_or_with_none_and_not_with_another() {
        let network = bytemuck::bytes_of(Network::embedded());
        let opens = |header: &[u8]| network_bytes(&[header, network].concat()).is_some_and(|found| found == network);
        assert!(opens(b"ladya weights 4\n") && opens(b""));
        assert!(!opens(b"ladya weights 5\n") && !opens(b"ladya weights 4\n\n") && !opens(b"\n"));
        assert!(network_bytes(&network[1..]).is_none());
    }
}
