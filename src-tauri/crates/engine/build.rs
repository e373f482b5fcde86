//! Hashes the files that are built into the engine. A recogniser's version includes these hashes,
//! so results made with other weights or lists are never reused.

use std::{fs, io, path::PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

fn main() -> io::Result<()> {
    export_hash("TAGGER_HASH", &["../../../assets/tagger.safetensors".into()])?;
    let judge = ["../../../assets/judge.safetensors", "../../../assets/entities.table"];
    export_hash("JUDGE_HASH", &judge.map(PathBuf::from))?;
    export_hash("POS_HASH", &["../../../assets/pos.safetensors".into()])?;

    println!("cargo:rerun-if-changed=lists");
    let mut lists = Vec::new();
    for entry in fs::read_dir("lists")? {
        lists.push(entry?.path());
    }
    lists.sort();
    export_hash("LISTS_HASH", &lists)
}

fn export_hash(variable: &str, files: &[PathBuf]) -> io::Result<()> {
    let mut hasher = Xxh3Default::new();
    for file in files {
        println!("cargo:rerun-if-changed={}", file.display());
        hasher.update(&fs::read(file)?);
    }
    println!("cargo:rustc-env={variable}={:016x}", hasher.digest());
    Ok(())
}
