//! Chooses the network to embed: the file that `EVALFILE` names, as OpenBench asks, or else the committed one.

use std::env;
use std::path::Path;

fn main() {
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    let root = env::var("CARGO_MANIFEST_DIR").expect("cargo names the package's folder");
    // The committed one is named from src/eval. Cargo keeps this answer, and a full path would lead a second checkout
    // that shares the target folder to the first one's network.
    let network = chosen.map_or("weights.bin".into(), |path| Path::new(&root).join(path));
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=LADYA_NETWORK_FILE={}", network.display());
}
