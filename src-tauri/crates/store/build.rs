fn main() {
    // Without this, a new migration's folder would not be built into the program.
    println!("cargo:rerun-if-changed=../../../migrations");
}
