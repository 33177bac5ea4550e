//! Chooses the network to embed: the file that `EVALFILE` names, as OpenBench asks, or else the committed one.

use std::env;
use std::path::Path;

fn main() {
    let chosen = env::var("EVALFILE").ok().filter(|path| !path.is_empty());
    let root = env::var("CARGO_MANIFEST_DIR").expect("cargo names the package's folder");
    let network = Path::new(&root).join(chosen.as_deref().unwrap_or("src/eval/weights.bin"));
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rustc-env=LADYA_NETWORK_FILE={}", network.display());
}
